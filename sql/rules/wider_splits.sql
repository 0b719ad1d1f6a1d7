-- A row is a rule made by moving one more item of a rule's antecedent to its consequent.
--
-- That can only lower the confidence, so only rules that passed are widened. Items move in the order of their
-- ids, which makes each rule once.
SELECT
    rule.segment_id,
    rule.key,
    rest.key AS antecedent_key,
    xor(rule.consequent_key, moved.code) AS consequent_key,
    moved.id AS last_id,
    rule.length,
    rule.consequent_length + 1 AS consequent_length,
    rule.n_both,
    rest.n AS n_antecedent,
    rule.n_baskets
FROM (
    SELECT narrower.*, unnest(itemset.ids) AS id
    FROM $previous AS narrower
    JOIN $counted AS itemset ON itemset.key = narrower.antecedent_key
    WHERE narrower.consequent_length < $max_consequent
) AS rule
JOIN $items AS moved ON moved.id = rule.id
JOIN $counted AS rest ON rest.key = xor(rule.antecedent_key, moved.code)
WHERE rule.id > rule.last_id AND CAST(rule.n_both AS DOUBLE) / rest.n >= $min_confidence
