-- A row is a rule with Mantel and Haenszel's (1959) pooled odds ratio and uncorrected test over the strata.
SELECT
    key, consequent_key, expected,
    -- Sums of doubles can miss an exact zero by a rounding.
    CASE WHEN abs(surplus) > 1e-11 * expected THEN sign(surplus) ELSE 0 END AS adjusted_sign,
    CASE WHEN against > 0 THEN along / against WHEN along > 0 THEN CAST('Infinity' AS DOUBLE) END AS odds_ratio,
    CASE WHEN spread > 0 THEN surplus * surplus / spread END AS chi_square,
    CASE WHEN spread > 0 THEN abs(surplus) / sqrt(spread) END AS absolute_z
FROM (
    SELECT
        key, consequent_key,
        sum(CAST(n_antecedent AS DOUBLE) * n_consequent / n_baskets) AS expected,
        sum(cross_difference / n_baskets) AS surplus,
        sum(diagonal_product / n_baskets) AS along,
        sum(off_diagonal_product / n_baskets) AS against,
        sum(margin_product / n_baskets / n_baskets / greatest(n_baskets - 1, 1)) AS spread
    FROM $rule_strata AS stratum
    GROUP BY key, consequent_key
) AS pooled
