-- A row is an item with a bit for each slot of its root, and the number of its baskets that have no slot.
--
-- bitstring_agg takes only constant bounds, so a bitmap is made at the next size up and cut to its root's.
SELECT
    root,
    id,
    (CASE
        WHEN n_slots <= 256 THEN list_aggregate(slots, 'bitstring_agg', 1, 256)
        WHEN n_slots <= 4096 THEN list_aggregate(slots, 'bitstring_agg', 1, 4096)
        WHEN n_slots <= 65536 THEN list_aggregate(slots, 'bitstring_agg', 1, 65536)
        WHEN n_slots <= 1048576 THEN list_aggregate(slots, 'bitstring_agg', 1, 1048576)
        WHEN n_slots <= 16777216 THEN list_aggregate(slots, 'bitstring_agg', 1, 16777216)
        WHEN n_slots <= 134217728 THEN list_aggregate(slots, 'bitstring_agg', 1, 134217728)
        ELSE list_aggregate(slots, 'bitstring_agg', 1, 999999992)
    END::BLOB)[:(n_slots + 7) // 8]::BIT AS bitmap,
    n_alone
FROM (
    SELECT root, id, list(slot) AS slots, greatest(max(n_slots), 1) AS n_slots, count(*) - count(slot) AS n_alone
    FROM $slots
    GROUP BY root, id
    HAVING count(*) >= $lowest_count
)
