-- Baskets for the rule minus baskets against it, divided by the baskets for it.
-- range: -infinity to 1
-- independence: none fixed
-- reference: Geng and Hamilton (2006)
SELECT CASE
    WHEN n_both > 0 THEN CAST(n_both - n_antecedent_only AS DOUBLE) / n_both
    WHEN n_antecedent_only > 0 THEN CAST('-Infinity' AS DOUBLE)
END
