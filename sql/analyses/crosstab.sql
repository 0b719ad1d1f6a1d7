-- Read a table of counts, and test whether its rows and columns are independent.

-- table crosstab_cells(rows.*)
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
) AS fitted;

-- view crosstab_test(crosstab_cells)
-- One row: Pearson's statistic for a table of counts, and whether Cochran's rule lets chi-square approximate it.
SELECT *, sqrt(chi_square / n / nullif(least(n_rows, n_columns) - 1, 0)) AS cramers_v
FROM (
    SELECT
        count(DISTINCT row_place) AS n_rows,
        count(DISTINCT column_place) AS n_columns,
        CAST(sum(observed) AS BIGINT) AS n,
        sum((observed - expected) * (observed - expected) / expected) AS chi_square,
        min(expected) >= 1 AND 5 * count(*) FILTER (WHERE expected < 5) <= count(*) AS is_reliable
    FROM $crosstab_cells AS cell
) AS test;

-- table crosstab_rows(rows, label, cells, most)
-- A row is a row of a table of counts, with its place, its label and its cells as text.
SELECT row_number() OVER () AS row_place, $label AS row_label, [$cells] AS cells
FROM (SELECT * FROM $rows AS given LIMIT $most) AS few;

-- table crosstab_texts(crosstab_rows, labels, places)
-- A row is a cell of a table of counts, as it was typed.
SELECT row_place, row_label, unnest($places) AS column_place, unnest($labels) AS column_label, unnest(cells) AS cell
FROM $crosstab_rows AS given;

-- table crosstab_totals(rows, totals)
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
) AS summed;
