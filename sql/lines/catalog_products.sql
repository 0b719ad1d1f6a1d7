-- A key of the catalog with its commonest row, and how many different rows it has.
SELECT $columns, n_versions
FROM (
    SELECT
        $columns,
        count(*) OVER (PARTITION BY product) AS n_versions,
        row_number() OVER (PARTITION BY product ORDER BY count(*) DESC, $order) AS place
    FROM $rows
    WHERE product IS NOT NULL
    GROUP BY $columns
) AS ranked
WHERE place = 1
