-- A row is a frequent itemset with its bitmap: a single item under a segment's root, else a root and a partner.
--
-- Siblings share `parent` and differ in their last item. `mask` marks the wanted baskets, if only some are.
SELECT parent, key, ids, n, id, code, false AS is_implied, bitmap $carried
FROM (
    SELECT
        coalesce(root.code, (-bits.root)::UBIGINT) AS parent,
        xor(coalesce(root.code, 0::UBIGINT), last.code) AS key,
        CASE WHEN root.id IS NULL THEN [last.id] ELSE [root.id, last.id] END AS ids,
        coalesce(bit_count(bits.bitmap), 0) + bits.n_alone AS n,
        last.id,
        last.code,
        bits.bitmap,
        last.min_count,
        marked.bitmap AS mask
    FROM $bitmaps AS bits
    JOIN $items AS last ON last.id = bits.id
    LEFT JOIN $items AS root ON root.id = bits.root
    LEFT JOIN (SELECT * FROM $bitmaps WHERE id = 0 AND $is_constrained) AS marked ON marked.root = bits.root
    LIMIT ALL
)
WHERE $is_frequent
