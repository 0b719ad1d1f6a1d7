-- A row is a frequent itemset made of two siblings: the head, and the last item of the other.
--
-- An item that is in all of its parent's baskets (`is_implied`) changes no bitmap, which saves counting bits.
-- Each LIMIT keeps DuckDB from working a bitmap out again for the filter above it.
SELECT parent, key, ids || [id] AS ids, n, id, code, n = n_parent AS is_implied, bitmap $carried
FROM (
    SELECT *, coalesce(n_known, bit_count(bitmap)) AS n
    FROM (
        SELECT
            head.key AS parent,
            xor(head.key, other.code) AS key,
            head.ids,
            other.id,
            other.code,
            head.n AS n_parent,
            CASE WHEN other.is_implied THEN head.n WHEN head.is_implied THEN other.n END AS n_known,
            head.bitmap & other.bitmap AS bitmap
            $carried
        FROM $heads AS head
        JOIN (SELECT parent, id, code, n, is_implied, bitmap FROM $level) AS other
            ON other.parent = head.parent AND other.id < head.id
        WHERE len(head.ids) < $max_length
        LIMIT ALL
    )
    LIMIT ALL
)
WHERE $is_frequent
