-- A row is an item in a basket, where each segment's baskets are the numbered slots of one family of bitmaps.
SELECT -$segment_id::INTEGER AS root, id, slot, n_slots
FROM $marked_lines
JOIN (
    SELECT $basket_key, (row_number() OVER ($per_segment))::INTEGER AS slot, (count(*) OVER ($per_segment))::INTEGER AS n_slots
    FROM (SELECT DISTINCT $basket_key FROM $usable_lines WHERE $in_scope)
) USING ($basket_key)
