-- A row is a stratum with the four counts of the rule to explain, any of which may be 0.
SELECT
    stratum.stratum,
    coalesce(whole.n, 0) AS n_both,
    coalesce(left_side.n, 0) AS n_antecedent,
    coalesce(right_side.n, 0) AS n_consequent,
    stratum.n_baskets
FROM (
    SELECT stratum_id, stratum, CAST(sum(n_baskets) AS BIGINT) AS n_baskets FROM $cells AS cell GROUP BY stratum_id, stratum
) AS stratum
CROSS JOIN $rules AS rule
LEFT JOIN $set_strata AS whole ON whole.key = rule.key AND whole.stratum_id = stratum.stratum_id
LEFT JOIN $set_strata AS left_side ON left_side.key = rule.antecedent_key AND left_side.stratum_id = stratum.stratum_id
LEFT JOIN $set_strata AS right_side ON right_side.key = rule.consequent_key AND right_side.stratum_id = stratum.stratum_id
