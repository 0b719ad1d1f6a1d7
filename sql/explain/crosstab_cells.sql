-- A row is a cell of a table of counts, with its expectation under independence and its adjusted residual.
--
-- A row or a column that is all 0 says nothing, and is left out.
SELECT
    *,
    (observed - expected) / nullif(sqrt(expected * (1 - row_total / total) * (1 - column_total / total)), 0) AS residual
FROM (
    SELECT *, row_total * column_total / total AS expected
    FROM (
        SELECT
            *,
            sum(observed) OVER (PARTITION BY row_place) AS row_total,
            sum(observed) OVER (PARTITION BY column_place) AS column_total,
            sum(observed) OVER () AS total
        FROM $rows AS cell
    ) AS totalled
    WHERE row_total > 0 AND column_total > 0
) AS fitted
