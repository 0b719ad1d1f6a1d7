-- A row is a cell and a length k with the sum, over its baskets, of s * (s - 1) * ... * (s - k + 1).
--
-- Each factor is divided by the cell's largest size, which cancels later and keeps the product in range.
SELECT cell_id, k, sum(n * exp(greatest(log_product, -200))) AS moment
FROM (
    SELECT
        cell_id, k, n,
        sum(ln(CAST(size - k + 1 AS DOUBLE) / largest)) OVER (PARTITION BY cell_id, size ORDER BY k ASC) AS log_product
    FROM (
        SELECT sizes.*, cell.largest, unnest(generate_series(1, least(sizes.size, $longest))) AS k
        FROM (SELECT cell_id, size, count(*) AS n FROM $basket_slots AS slot GROUP BY cell_id, size) AS sizes
        JOIN $cells AS cell ON cell.cell_id = sizes.cell_id
    ) AS factors
) AS products
GROUP BY cell_id, k
