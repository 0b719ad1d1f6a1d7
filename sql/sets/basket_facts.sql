-- A row is a basket with what the job needs to know about it; the other columns are constants.
--
-- Sizes up to 16 are bands of their own, and from there each band is a quarter wider than the last.
SELECT *, CASE WHEN size <= 16 THEN size ELSE 16 + CAST(ceil(ln(size / 16e0) / ln(1.25e0) - 1e-9) AS BIGINT) END AS band
FROM (
    SELECT
        $segment_id AS segment_id,
        basket,
        $basket_size AS size,
        coalesce(CAST($basket_stratum AS VARCHAR), '(blank)') AS stratum,
        CAST($basket_customer AS VARCHAR) AS customer,
        CAST($basket_value AS DECIMAL(38, 9)) AS value
    FROM $counted_lines AS line
    GROUP BY $basket_key
) AS basket
