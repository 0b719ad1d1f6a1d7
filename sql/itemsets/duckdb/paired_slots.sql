-- A row is an item of a known pair in a basket, where the baskets with two such items are the numbered slots.
SELECT 0 AS root, unnest(ids) AS id, slot, n_slots
FROM (
    SELECT ids, (row_number() OVER ())::INTEGER AS slot, (count(*) OVER ())::INTEGER AS n_slots
    FROM (
        SELECT list_filter(ids, lambda id: get_bit(is_paired, id) = 1) AS ids
        FROM $baskets, (
            SELECT bitstring_agg(id, 0, $most_few_items) AS is_paired
            FROM (SELECT unnest([root, id]) AS id FROM $known_pairs WHERE $in_scope)
        )
        WHERE $in_scope
        LIMIT ALL
    )
    WHERE len(ids) > 1
)
