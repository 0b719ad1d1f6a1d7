-- Count rules that are given rather than searched for: name their sets, find those in the baskets, and join the counts.

-- view in_every_segment(rows, baskets)
-- A row is a rule in one of the segments that have baskets.
SELECT segment.segment_id, rule.*
FROM $rows AS rule
CROSS JOIN $baskets.segments AS segment
WHERE segment.n_baskets > 0;

-- table numbered_rules(given): Collecting the rules to count
-- A row is a rule that is to be counted in one segment, with a number of its own.
SELECT *, row_number() OVER (ORDER BY segment_id ASC, antecedent ASC, consequent ASC) AS rule_id FROM $given AS rule;

-- view named_items(numbered_rules)
-- A row is one item of a given rule.
SELECT rule_id, segment_id, true AS in_antecedent, unnest(antecedent) AS item FROM $numbered_rules AS rule
UNION ALL
SELECT rule_id, segment_id, false AS in_antecedent, unnest(consequent) AS item FROM $numbered_rules AS rule;

-- view named_item_rows(named_items, baskets)
-- A row is an item of the given rules with its number of lines, which may be 0.
SELECT named.segment_id, named.item, coalesce(seen.n_rows, 0) AS n_rows
FROM (SELECT DISTINCT segment_id, item FROM $named_items AS member) AS named
LEFT JOIN $baskets.item_rows AS seen ON seen.segment_id = named.segment_id AND seen.item = named.item;

-- table rule_items(named_items, coded)
-- A row is one item of a given rule, by its id and code.
SELECT named.rule_id, named.in_antecedent, known.id, known.code
FROM $named_items AS named
JOIN $coded.items AS known ON known.segment_id = named.segment_id AND known.item = named.item;

-- table rule_keys(rule_items)
-- A row is a given rule with the keys of its itemset and of its two sides.
SELECT
    rule_id,
    bit_xor(code) AS key,
    bit_xor(code) FILTER (WHERE in_antecedent) AS antecedent_key,
    bit_xor(code) FILTER (WHERE NOT in_antecedent) AS consequent_key,
    CAST(count(*) AS INTEGER) AS length,
    CAST(count(*) FILTER (WHERE NOT in_antecedent) AS INTEGER) AS consequent_length
FROM $rule_items AS member
GROUP BY rule_id;

-- view set_items(rule_items, rule_keys)
-- A row is an item of a given rule's itemset or of one of its sides. Rows may repeat.
SELECT rule.key, member.rule_id, member.id, member.code
FROM $rule_items AS member
JOIN $rule_keys AS rule ON rule.rule_id = member.rule_id
UNION ALL
SELECT
    CASE WHEN member.in_antecedent THEN rule.antecedent_key ELSE rule.consequent_key END AS key,
    member.rule_id, member.id, member.code
FROM $rule_items AS member
JOIN $rule_keys AS rule ON rule.rule_id = member.rule_id;

-- view with_shorter_sets(set_items)
-- A row is an item of a given rule's set, or of such a set with one item taken out. Rows may repeat.
SELECT key, id, code FROM $set_items AS member
UNION ALL
SELECT xor(kept.key, dropped.code) AS key, kept.id, kept.code
FROM $set_items AS kept
JOIN $set_items AS dropped ON dropped.rule_id = kept.rule_id AND dropped.key = kept.key AND dropped.id <> kept.id;

-- table given_sets(set_items)
-- A row is a set that the given rules need counted, with its rarest item first.
--
-- Had two sets drawn the same key, their items together would no longer give that key.
SELECT key, list(id ORDER BY id DESC) AS ids, CAST(count(*) AS INTEGER) AS length, bit_xor(code) = key AS is_one_set
FROM (SELECT DISTINCT key, id, code FROM $set_items AS member) AS distinct_member
GROUP BY key;

-- table counted(itemsets, sets)
-- A row is a set with its number of baskets, which may be 0.
SELECT wanted.key, wanted.ids, coalesce(found.n, 0) AS n
FROM $itemsets AS wanted
LEFT JOIN (SELECT key, CAST(sum(n) AS BIGINT) AS n FROM $sets.cells AS held GROUP BY key) AS found ON found.key = wanted.key;

-- table counted_rules(numbered_rules, rule_keys, counted, baskets)
-- A row is a given rule with its keys and its four counts.
SELECT
    rule.*,
    keyed.key, keyed.antecedent_key, keyed.consequent_key, keyed.length, keyed.consequent_length,
    whole.n AS n_both, left_side.n AS n_antecedent, right_side.n AS n_consequent, segment.n_baskets
FROM $numbered_rules AS rule
JOIN $rule_keys AS keyed ON keyed.rule_id = rule.rule_id
JOIN $counted AS whole ON whole.key = keyed.key
JOIN $counted AS left_side ON left_side.key = keyed.antecedent_key
JOIN $counted AS right_side ON right_side.key = keyed.consequent_key
JOIN $baskets.segments AS segment ON segment.segment_id = rule.segment_id;
