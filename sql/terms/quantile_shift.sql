-- The distance from n_both to a count m such that the 99% quantile of n_both is m - 1 or m.
--
-- The Cornish-Fisher expansion, z * deviation + (z * z - 1) / 6 * (third moment / variance), is within half a
-- basket of the point where the tail crosses 1%. The result is kept to counts that the margins allow.
SELECT CASE
    WHEN margin_product > 0 THEN greatest(
        1 - least(n_both, n_neither),
        least(
            least(n_antecedent_only, n_consequent_only),
            1 + CAST(floor(
                2.326348e0 * chance_deviation - both_surplus
                + 0.735316e0 * (1 - 2 * coverage) * (1 - 2 * expected_confidence)
            ) AS BIGINT)
        )
    )
END
