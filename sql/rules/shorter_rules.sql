-- A row is a rule and one item of its antecedent. The four counts are taken among the baskets that hold the rest
-- of the antecedent, so they test whether this item raises the confidence.
SELECT
    rule.key, rule.consequent_key, rule.log_alpha, rule.n_both, rule.n_antecedent,
    whole.n AS n_consequent,
    coalesce(rest.n, rule.n_baskets) AS n_baskets
FROM (
    SELECT longer.*, unnest(itemset.ids) AS id
    FROM $rules AS longer
    JOIN $counted AS itemset ON itemset.key = longer.antecedent_key
) AS rule
JOIN $items AS dropped ON dropped.id = rule.id
JOIN $counted AS whole ON whole.key = xor(rule.key, dropped.code)
LEFT JOIN $counted AS rest ON rest.key = xor(rule.antecedent_key, dropped.code)
