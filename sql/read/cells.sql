-- A cell is tidied into a key, and the cells that a job reads are put under the names of their roles.

-- expression trimmed_cell(cell, blanks)
-- A typed cell without the spaces around it, or NULL if it is blank.
CASE
    -- Most cells begin and end with a visible ASCII character, and this test is far cheaper than trimming.
    WHEN ascii($cell) BETWEEN 33 AND 126 AND ascii(right($cell, 1)) BETWEEN 33 AND 126 THEN $cell
    ELSE nullif(trim($cell, $blanks), '')
END;

-- expression folded_cell(cell, blanks, variants, plain)
-- A cell without its case, surrounding spaces and Unicode form.
CASE
    WHEN strlen($cell) = length($cell) THEN lower(trim($cell, $blanks))
    ELSE translate(nfc_normalize(lower(trim($cell, $blanks))), $variants, $plain)
END;

-- expression float_as_id(cell)
-- A float as text, without a trailing .0: ids become floats in a frame as soon as one is missing.
CASE
    WHEN $cell = floor($cell) AND abs($cell) < 1e18 THEN CAST(CAST($cell AS BIGINT) AS VARCHAR)
    ELSE CAST($cell AS VARCHAR)
END;

-- view chosen_columns(rows, columns)
-- A row is a row of the source with only the columns that the job reads, each under the name of its role.
SELECT $columns
FROM $rows;

-- table commonest(rows, name_column)
-- A row is an item, and the label or family that most of its rows give it; a tie goes to the one that sorts first.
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
WHERE place = 1;
