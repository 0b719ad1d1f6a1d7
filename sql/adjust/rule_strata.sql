-- A row is a rule's four counts in one stratum where both of its sides occur.
SELECT
    rule.key, rule.consequent_key, stratum.stratum,
    coalesce(whole.n, 0) AS n_both, antecedent.n AS n_antecedent, consequent.n AS n_consequent, stratum.n_baskets
FROM $rules AS rule
JOIN $set_strata AS antecedent ON antecedent.key = rule.antecedent_key
JOIN $set_strata AS consequent ON consequent.key = rule.consequent_key AND consequent.stratum_id = antecedent.stratum_id
JOIN (
    SELECT stratum_id, stratum, CAST(sum(n_baskets) AS BIGINT) AS n_baskets FROM $cells AS cell GROUP BY stratum_id, stratum
) AS stratum ON stratum.stratum_id = antecedent.stratum_id
LEFT JOIN $set_strata AS whole ON whole.key = rule.key AND whole.stratum_id = antecedent.stratum_id
