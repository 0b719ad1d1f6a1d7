-- One row: the figures by which the kernel chooses its way.
--
-- Bitmaps over all baskets beat listing each basket's pairs once about one cell in 12 of the table of baskets
-- by frequent items is filled. Both costs go with the square of the number of items.
SELECT
    coalesce(sum(n_items * n_items * n_baskets) <= 144 * sum(n_rows * n_rows / n_baskets), true) AS is_dense,
    coalesce(sum(n_items), 0)::BIGINT AS n_items,
    coalesce(sum(n_rows), 0)::BIGINT AS n_rows,
    coalesce(sum(n_baskets), 0)::BIGINT AS n_baskets,
    coalesce(sum(n_items) * (sum(n_items) + 1) / 2 < $most_buckets, true) AS has_few_items,
    coalesce(min(min_count), 1) AS lowest_count
FROM (
    SELECT count(*)::DOUBLE AS n_items, sum(n_rows)::DOUBLE AS n_rows, n_baskets, min_count
    FROM $items
    GROUP BY segment_id, n_baskets, min_count
)
