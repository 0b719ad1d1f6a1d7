-- A row is a frequent itemset with its bitmap: a single item under a segment's root, else a root and a partner.
--
-- Siblings share `parent` and differ in their last item. `mask` marks the wanted baskets, if only some are.
SELECT * FROM (
    SELECT
        coalesce(root.code, (-bits.root)::UBIGINT) AS parent,
        xor(coalesce(root.code, 0::UBIGINT), last.code) AS key,
        CASE WHEN root.id IS NULL THEN [last.id] ELSE [root.id, last.id] END AS ids,
        bit_count(bits.bitmap) AS n,
        last.id,
        last.code,
        last.min_count,
        false AS is_implied,
        1e0 AS weight,
        bits.bitmap,
        mask.bitmap AS mask
    FROM $bitmaps AS bits
    JOIN $items AS last ON last.id = bits.id
    LEFT JOIN $items AS root ON root.id = bits.root
    LEFT JOIN (SELECT * FROM $bitmaps WHERE id = 0 AND $is_constrained) AS mask ON mask.root = bits.root
)
WHERE n >= min_count AND (NOT $is_constrained OR bit_count(bitmap & mask) >= min_count)
