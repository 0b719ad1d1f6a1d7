-- An item, and the label or family that most of its rows give it; a tie goes to the one that sorts first.
SELECT item, $name_column
FROM (
    SELECT
        item,
        $name_column,
        row_number() OVER (PARTITION BY item ORDER BY count(*) DESC, $name_column ASC NULLS LAST) AS place
    FROM $rows
    WHERE item IS NOT NULL AND $name_column IS NOT NULL
    GROUP BY item, $name_column
) AS ranked
WHERE place = 1
