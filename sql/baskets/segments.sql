-- A row is a segment (without --by, the whole source) with its baskets and the rows that can't be used.
SELECT
    segment_id,
    count(*) FILTER (WHERE n_usable > 0) AS n_baskets,
    CAST(sum(n_rows) AS BIGINT) AS n_rows,
    CAST(sum(n_rows - n_usable) AS BIGINT) AS n_left_out,
    max(n_usable) AS largest_basket
FROM (
    SELECT
        $segment_id AS segment_id,
        count(*) AS n_rows,
        CASE WHEN basket IS NULL THEN 0 ELSE count(CASE WHEN item IS NOT NULL OR is_empty_basket THEN 1 END) END AS n_usable
    FROM $lines AS line
    GROUP BY $basket_key
) AS basket
GROUP BY segment_id
