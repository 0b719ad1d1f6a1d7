-- One row: the figures by which the kernel chooses its way.
SELECT baskets.*, singles.*
FROM (
    SELECT
        count(*) AS n_baskets,
        coalesce(sum(array_length(ids)), 0) AS n_lines,
        coalesce(sum(CAST(array_length(ids) AS DOUBLE) * (array_length(ids) - 1) / 2), 0) AS n_pairs,
        coalesce(max(array_length(ids) - CASE WHEN ids[1] = 0 THEN 1 ELSE 0 END) FILTER (WHERE is_wanted), 0) AS widest
    FROM $baskets AS basket
) AS baskets
CROSS JOIN (
    SELECT count(*) AS n_items, min(min_count) AS lowest_count, max(min_count) AS highest_count FROM $singles AS single
) AS singles
