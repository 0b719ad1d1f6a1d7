-- Cut the counted itemsets into rules: one item as the consequent first, and then more.

-- view splits(counts, wholes, search)
-- A row is a rule with one item as its consequent, and enough confidence.
SELECT
    moved.segment_id,
    whole.key,
    rest.key AS antecedent_key,
    moved.code AS consequent_key,
    moved.id AS last_id,
    whole.length,
    1 AS consequent_length,
    rest.items AS antecedent,
    [moved.item] AS consequent,
    whole.n AS n_both,
    rest.n AS n_antecedent,
    moved.n AS n_consequent,
    moved.n_baskets
FROM (SELECT key, n, length, unnest(ids) AS id FROM $wholes AS itemset WHERE length > 1) AS whole
JOIN $counts.frequent_items AS moved ON moved.id = whole.id
JOIN $counts.itemsets AS rest ON rest.key = xor(whole.key, moved.code)
WHERE CAST(whole.n AS DOUBLE) / rest.n >= $search.min_confidence;

-- view first_splits(splits)
-- A row is a rule with a one-item consequent, by its keys alone.
SELECT
    segment_id, key, antecedent_key, consequent_key, last_id, length, consequent_length,
    n_both, n_antecedent, n_baskets
FROM $splits AS rule;

-- view wider_splits(previous, counts, search)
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
    JOIN $counts.counted AS itemset ON itemset.key = narrower.antecedent_key
    WHERE narrower.consequent_length < $search.max_consequent
) AS rule
JOIN $counts.coded.items AS moved ON moved.id = rule.id
JOIN $counts.counted AS rest ON rest.key = xor(rule.antecedent_key, moved.code)
WHERE rule.id > rule.last_id AND CAST(rule.n_both AS DOUBLE) / rest.n >= $search.min_confidence;

-- view all_splits(splits, counts, wide_splits)
-- A row is a rule with enough confidence, and a consequent of any allowed length.
SELECT * FROM $splits AS rule
UNION ALL
SELECT
    rule.segment_id, rule.key, rule.antecedent_key, rule.consequent_key, rule.last_id,
    rule.length, rule.consequent_length,
    antecedent.items AS antecedent, consequent.items AS consequent,
    rule.n_both, rule.n_antecedent, consequent.n AS n_consequent, rule.n_baskets
FROM $wide_splits AS rule
JOIN $counts.itemsets AS antecedent ON antecedent.key = rule.antecedent_key
JOIN $counts.itemsets AS consequent ON consequent.key = rule.consequent_key
WHERE rule.consequent_length > 1;

-- view within(rules.*, side, key, allowed)
-- A row is a rule that holds only allowed items on one side.
SELECT rule.*
FROM $rules AS rule
LEFT JOIN (
    SELECT DISTINCT side_key
    FROM (SELECT $key AS side_key, unnest($side) AS item FROM $rules AS other) AS member
    LEFT JOIN $allowed AS allowed ON allowed.item = member.item
    WHERE allowed.item IS NULL
) AS barred ON barred.side_key = rule.$key
WHERE barred.side_key IS NULL;

-- view holding(rules.*, side, given)
-- A row is a rule that holds all of the given items on one side.
SELECT * FROM $rules AS rule
WHERE array_length(list_filter($given, lambda one: list_contains($side, one))) = array_length($given);

-- view lengths(counts)
-- A row is a length of itemset with the number of itemsets that long.
SELECT array_length(ids) AS length, count(*) AS n_itemsets FROM $counts.counted AS itemset GROUP BY 1;
