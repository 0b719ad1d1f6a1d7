-- One row: how large baskets are, and how much of all pairing the giant ones account for.
SELECT
    coalesce(sum(n_baskets), 0) AS n_baskets,
    coalesce(sum(n_baskets * size), 0) AS n_held,
    coalesce(sum(n_lines - n_baskets * size), 0) AS n_duplicates,
    coalesce(sum(n_baskets) FILTER (WHERE size = 0), 0) AS n_empty,
    coalesce(sum(n_baskets) FILTER (WHERE size = 1), 0) AS n_single,
    min(size) FILTER (WHERE share_so_far >= 0.5) AS median_size,
    max(size) AS largest_size,
    max(fence) AS fence,
    coalesce(sum(n_baskets) FILTER (WHERE size > fence), 0) AS n_giant,
    sum(n_baskets * size * (size - 1)) FILTER (WHERE size > fence) AS giant_pairs,
    sum(n_baskets * size * (size - 1)) AS all_pairs
FROM $audit_sizes
-- Tukey's fence for far outliers. No basket of up to 20 items is a giant.
CROSS JOIN (
    SELECT greatest(20, upper_quartile + 3 * (upper_quartile - lower_quartile)) AS fence
    FROM (
        SELECT
            min(size) FILTER (WHERE share_so_far >= 0.25) AS lower_quartile,
            min(size) FILTER (WHERE share_so_far >= 0.75) AS upper_quartile
        FROM $audit_sizes
    ) AS quartiles
) AS fences
