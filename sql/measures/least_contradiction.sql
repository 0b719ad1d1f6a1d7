-- Baskets for the rule minus baskets against it, divided by the baskets with the consequent.
-- range: -infinity to 1
-- independence: none fixed
-- reference: Azé and Kodratoff (2004)
SELECT CASE
    WHEN n_consequent > 0 THEN CAST(n_both - n_antecedent_only AS DOUBLE) / n_consequent
    WHEN n_consequent = 0 AND n_antecedent_only > 0 THEN CAST('-Infinity' AS DOUBLE)
END
