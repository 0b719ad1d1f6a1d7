-- A row is a cell: the baskets of one segment, stratum and band of sizes.
SELECT
    row_number() OVER (ORDER BY segment_id ASC, stratum ASC NULLS LAST, band ASC) AS cell_id,
    dense_rank() OVER (ORDER BY segment_id ASC, stratum ASC NULLS LAST) AS stratum_id,
    segment_id, stratum, band, n_baskets, largest
FROM (
    SELECT segment_id, stratum, band, count(*) AS n_baskets, max(size) AS largest
    FROM $basket_facts AS basket
    GROUP BY segment_id, stratum, band
) AS cell
