-- A row is a rule with what the strata of a column say about it.
SELECT
    rule.*,
    coalesce(pooled.expected, 0) AS expected_by_stratum,
    pooled.odds_ratio AS mh_odds_ratio,
    pooled.chi_square AS mh_chi_square,
    pooled.p_value AS mh_p_value,
    coalesce(pooled.adjusted_sign * sign(rule.cross_difference) < 0, false) AS reversed
FROM $rules AS rule
LEFT JOIN $mantel_haenszel AS pooled ON pooled.key = rule.key AND pooled.consequent_key = rule.consequent_key
