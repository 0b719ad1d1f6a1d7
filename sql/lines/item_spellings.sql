-- A way in which an item was typed, and the spelling that stands for it.
SELECT
    typed,
    folded,
    n_lines,
    CASE
        WHEN trimmed IS NULL THEN NULL
        WHEN $exact THEN typed
        ELSE first_value(trimmed) OVER (PARTITION BY folded ORDER BY n_alike DESC, trimmed ASC NULLS LAST)
    END AS item
FROM (
    SELECT *, sum(n_lines) OVER (PARTITION BY trimmed) AS n_alike
    FROM (
        SELECT item AS typed, $trimmed AS trimmed, $folded AS folded, n_lines
        FROM (SELECT item, count(*) AS n_lines FROM $rows WHERE item IS NOT NULL GROUP BY item)
    )
)
