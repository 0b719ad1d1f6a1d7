-- A row is a frequent item with its number of baskets.
SELECT known.id, known.item, known.code, known.segment_id, known.n_baskets, single.n
FROM $items AS known
JOIN $counted AS single ON single.key = known.code
