-- One row: what the summary says about the source.
SELECT
    count(*) FILTER (WHERE n_baskets > 0) AS n_segments,
    CAST(coalesce(sum(n_baskets), 0) AS BIGINT) AS n_baskets,
    CAST(coalesce(sum(n_rows), 0) AS BIGINT) AS n_rows,
    CAST(coalesce(sum(n_left_out), 0) AS BIGINT) AS n_left_out,
    coalesce(max(largest_basket), 0) AS largest_basket,
    (SELECT $n_items FROM $item_rows AS seen) AS n_items
FROM $segments AS segment
