-- A row is a set with its number of baskets in one stratum, where it has any.
SELECT held.key, cell.stratum_id, CAST(sum(held.n) AS BIGINT) AS n
FROM $set_cells AS held
JOIN $cells AS cell ON cell.cell_id = held.cell_id
GROUP BY held.key, cell.stratum_id
