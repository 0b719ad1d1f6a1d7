-- Confidence after adding one basket for the rule and one against it.
-- range: 0 to 1
-- independence: none fixed
-- reference: Clark and Boswell (1991)
SELECT CAST(n_both + 1 AS DOUBLE) / (n_antecedent + 2)
