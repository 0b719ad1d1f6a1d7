-- A row is a cell, and whether it lies in a margin: a row or column that is named as a total and adds up the others.
SELECT
    row_place, row_label, column_place, column_label, observed,
    (list_contains($totals, lower(trim(row_label))) AND bool_and(sums_column) OVER (PARTITION BY row_place))
    OR (list_contains($totals, lower(trim(column_label))) AND bool_and(sums_row) OVER (PARTITION BY column_place))
        AS is_total
FROM (
    SELECT
        *,
        2 * observed = sum(observed) OVER (PARTITION BY column_place) AS sums_column,
        2 * observed = sum(observed) OVER (PARTITION BY row_place) AS sums_row
    FROM $rows AS cell
) AS summed
