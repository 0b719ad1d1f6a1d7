-- A numeric column of categorical data is cut into thirds.

-- view bands(rows, number)
-- A row is a band, with its least and greatest number. Equal numbers share a band, so there may be only two.
SELECT min(number) AS low, max(number) AS high
FROM (
    SELECT
        number,
        floor(3 * (CAST(sum(n) OVER (ORDER BY number ASC) AS DOUBLE) - 0.5 * n) / sum(n) OVER ()) AS band
    FROM (
        SELECT number, count(*) AS n
        FROM (SELECT $number AS number FROM $rows AS source) AS cells
        WHERE number IS NOT NULL
        GROUP BY number
    ) AS counted
) AS placed
GROUP BY band
ORDER BY band ASC;
