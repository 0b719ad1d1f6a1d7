-- The share of the baskets with either side that hold both.
-- range: 0 to 1
-- independence: none fixed
-- reference: Jaccard (1901)
SELECT CASE
    WHEN n_antecedent + n_consequent > 0 THEN CAST(n_both AS DOUBLE) / (n_antecedent + n_consequent - n_both)
END
