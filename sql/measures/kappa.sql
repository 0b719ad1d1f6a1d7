-- How often the two sides agree beyond chance, as a share of the most that they could.
-- range: -1 to 1
-- independence: 0
-- reference: Cohen (1960)
SELECT CASE
    WHEN n_antecedent + n_consequent > 0 AND n_antecedent + n_consequent < 2 * n_baskets
        THEN 2 * cross_difference / (
            CAST(n_antecedent AS DOUBLE) * (n_baskets - n_consequent)
            + CAST(n_consequent AS DOUBLE) * (n_baskets - n_antecedent)
        )
END
