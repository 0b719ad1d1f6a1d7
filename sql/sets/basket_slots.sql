-- A row is a basket with its own bit in a 64-bit word. All baskets of a word lie in one cell: word // 2^32.
--
-- The sign bit stays unused. Lanes let a cluster number a cell's baskets on many machines.
SELECT
    $basket_key, cell_id, size, customer, value,
    (cell_id * 256 + lane) * 16777216 + CAST(floor(place / 63e0) AS BIGINT) AS word,
    CAST(1 AS BIGINT) << CAST(place % 63 AS INTEGER) AS flag
FROM (
    SELECT *, row_number() OVER (PARTITION BY cell_id, lane ORDER BY $order) - 1 AS place
    FROM (
        SELECT basket.*, cell.cell_id, $lane AS lane
        FROM $basket_facts AS basket
        JOIN $cells AS cell
            ON cell.segment_id = basket.segment_id AND cell.stratum = basket.stratum AND cell.band = basket.band
    ) AS placed
) AS numbered
