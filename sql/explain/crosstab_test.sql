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
) AS test
