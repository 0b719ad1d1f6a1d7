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
FROM (SELECT key, n, length, unnest(ids) AS id FROM $itemsets AS itemset WHERE length > 1) AS whole
JOIN $frequent_items AS moved ON moved.id = whole.id
JOIN $itemsets AS rest ON rest.key = xor(whole.key, moved.code)
WHERE CAST(whole.n AS DOUBLE) / rest.n >= $min_confidence
