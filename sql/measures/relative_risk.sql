-- Confidence divided by the rate of the consequent in the baskets without the antecedent.
-- range: 0 to infinity
-- independence: 1
-- reference: Cornfield (1951)
SELECT CASE
    WHEN n_antecedent > 0 AND n_consequent_only > 0
        THEN (CAST(n_both AS DOUBLE) * (n_baskets - n_antecedent))
            / (CAST(n_consequent_only AS DOUBLE) * n_antecedent)
    WHEN margin_product > 0 THEN CAST('Infinity' AS DOUBLE)
END
