-- A row is a frequent itemset made of two siblings: the head, and the last item of the other.
--
-- An item that is in all of its parent's baskets (`is_implied`) changes no bitmap, which saves counting bits.
SELECT
    parent, key, list_append(ids, id) AS ids, n, id, code, min_count, n = n_parent AS is_implied, weight,
    bitmap, mask
FROM (
    SELECT *, coalesce(n_known, bit_count(bitmap)) AS n
    FROM (
        SELECT
            head.key AS parent,
            xor(head.key, other.code) AS key,
            head.ids,
            other.id,
            other.code,
            head.min_count,
            head.weight,
            head.n AS n_parent,
            CASE WHEN other.is_implied THEN head.n WHEN head.is_implied THEN other.n END AS n_known,
            head.bitmap & other.bitmap AS bitmap,
            head.mask
        FROM $heads AS head
        JOIN $level AS other ON other.parent = head.parent AND other.id < head.id
        WHERE len(head.ids) < $max_length
    )
)
WHERE n >= min_count AND (NOT $is_constrained OR bit_count(bitmap & mask) >= min_count)
