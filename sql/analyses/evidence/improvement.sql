-- Set each rule against the most confident of its shorter rules, growing those one item at a time.

-- table extensions(rules, counts, every_split): Comparing with shorter rules
-- A row is any rule, whatever its confidence and lift, with one of the rules that are one antecedent item shorter.
SELECT
    rule.antecedent_key, rule.consequent_key,
    xor(rule.antecedent_key, dropped.code) AS shorter_key,
    CAST(rule.n_both AS DOUBLE) / rule.n_antecedent AS confidence
FROM (
    SELECT split.antecedent_key, split.consequent_key, split.n_both, split.n_antecedent, unnest(itemset.ids) AS id
    FROM $every_split AS split
    JOIN $counts.counted AS itemset ON itemset.key = split.antecedent_key
    WHERE split.consequent_key IN (SELECT consequent_key FROM $rules AS wanted)
) AS rule
JOIN $counts.coded.items AS dropped ON dropped.id = rule.id;

-- view empty_rules(rules)
-- A row is a rule with nothing before its consequent. `best` is the highest confidence of a rule or any shorter one.
SELECT DISTINCT
    xor(consequent_key, consequent_key) AS antecedent_key,
    consequent_key,
    CAST(NULL AS DOUBLE) AS best_shorter,
    CAST(n_consequent AS DOUBLE) / n_baskets AS best
FROM $rules AS rule;

-- view longer_rules(previous, extensions)
-- A row is a rule one antecedent item longer than those of the last round, with the best of all its shorter rules.
SELECT
    longer.antecedent_key, longer.consequent_key,
    max(shorter.best) AS best_shorter,
    greatest(max(shorter.best), max(longer.confidence)) AS best
FROM $previous AS shorter
JOIN $extensions AS longer
    ON longer.shorter_key = shorter.antecedent_key AND longer.consequent_key = shorter.consequent_key
GROUP BY longer.antecedent_key, longer.consequent_key;

-- view with_improvement(rules.*, best_confidences)
-- A row is a rule set against the most confident of its shorter rules, the one with no antecedent included.
--
-- improvement: Bayardo, Agrawal and Gunopulos (2000). Rules with one consequent share the divisor of their lift,
-- so the ratio of confidences is also the ratio of lifts.
SELECT
    rule.*,
    rule.confidence - shorter.best_shorter AS improvement,
    rule.confidence / shorter.best_shorter AS boost,
    rule.confidence / shorter.best_shorter AS lift_increase,
    rule.confidence <= shorter.best_shorter AS redundant
FROM $rules AS rule
JOIN $best_confidences AS shorter
    ON shorter.antecedent_key = rule.antecedent_key AND shorter.consequent_key = rule.consequent_key;
