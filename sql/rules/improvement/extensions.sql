-- A row is any rule, whatever its confidence and lift, with one of the rules that are one antecedent item shorter.
SELECT
    rule.antecedent_key, rule.consequent_key,
    xor(rule.antecedent_key, dropped.code) AS shorter_key,
    CAST(rule.n_both AS DOUBLE) / rule.n_antecedent AS confidence
FROM (
    SELECT split.antecedent_key, split.consequent_key, split.n_both, split.n_antecedent, unnest(itemset.ids) AS id
    FROM $every_split AS split
    JOIN $counted AS itemset ON itemset.key = split.antecedent_key
    WHERE split.consequent_key IN (SELECT consequent_key FROM $rules AS wanted)
) AS rule
JOIN $items AS dropped ON dropped.id = rule.id
