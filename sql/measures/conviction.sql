-- How many times more often the rule would fail by chance than it does.
-- range: 0 to infinity
-- independence: 1
-- reference: Brin, Motwani, Ullman and Tsur (1997)
SELECT CASE
    WHEN n_antecedent_only > 0
        THEN (CAST(n_antecedent AS DOUBLE) * (n_baskets - n_consequent))
            / (CAST(n_antecedent_only AS DOUBLE) * n_baskets)
    WHEN n_antecedent_only = 0 AND margin_product > 0 THEN CAST('Infinity' AS DOUBLE)
END
