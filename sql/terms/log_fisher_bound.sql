-- The natural log of an upper bound on Fisher's exact one-sided p-value in the observed direction.
--
-- The table's own probability is (four margins)! / (n_baskets! * (four cells)!). Write each k! as (k / e)^k *
-- sqrt(2 pi (k + t)): Robbins' (1955) bounds put t between 0.159 and 0.182 for every k, 0 included. Taking
-- the larger t above the line and the smaller below gives the four logs and the square root.
--
-- Along the tail, the ratio r of one probability to the one before only falls, so the tail is at most the
-- first probability times 1 / (1 - r), which is the inner CASE.
--
-- 2e-15 * n_baskets outweighs the rounding error of the four logs.
SELECT CASE
    WHEN cross_difference = 0 THEN 0e0
    WHEN cross_difference <> 0 THEN least(
        0e0,
        2e-15 * n_baskets
        - n_both * ln(CAST(greatest(n_both, 1) AS DOUBLE) * n_baskets
            / n_antecedent / n_consequent)
        - n_antecedent_only * ln(CAST(greatest(n_antecedent_only, 1) AS DOUBLE) * n_baskets
            / n_antecedent / (n_baskets - n_consequent))
        - n_consequent_only * ln(CAST(greatest(n_consequent_only, 1) AS DOUBLE) * n_baskets
            / (n_baskets - n_antecedent) / n_consequent)
        - n_neither * ln(CAST(greatest(n_neither, 1) AS DOUBLE) * n_baskets
            / (n_baskets - n_antecedent) / (n_baskets - n_consequent))
        + ln(
            sqrt(
                (CAST(n_antecedent AS DOUBLE) + 0.182e0) * (n_baskets - n_antecedent + 0.182e0)
                * (n_consequent + 0.182e0) * (n_baskets - n_consequent + 0.182e0)
                / (n_both + 0.159e0) / (n_antecedent_only + 0.159e0)
                / (n_consequent_only + 0.159e0) / (n_neither + 0.159e0)
                / (n_baskets + 0.159e0) / 6.283185307179586e0
            )
            * CASE
                WHEN cross_difference > 0
                    THEN CAST(n_both + 1 AS DOUBLE) * (n_neither + 1)
                    / (cross_difference + n_both + n_neither + 1)
                ELSE CAST(n_antecedent_only + 1 AS DOUBLE) * (n_consequent_only + 1)
                    / (n_antecedent_only + n_consequent_only + 1 - cross_difference)
            END
        )
    )
END
