-- Spellings that differ only in case, surrounding spaces or Unicode form become one item.

-- table item_spellings(rows, exact, trimmed, folded)
-- A row is a way in which an item was typed, and the spelling that stands for it.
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
);

-- view spelling_summary(spellings, rounded_id)
-- One row: how many items were typed in several ways, the commonest of them, and whether any cell changes.
SELECT
    count(*) FILTER (len(spellings) > 1 AND folded <> '') AS n_varied,
    arg_min(spellings, (-n_lines, folded)) FILTER (len(spellings) > 1 AND folded <> '') AS example,
    bool_or(changes) AS changes,
    min(spellings[1]) FILTER (regexp_full_match(spellings[1], $rounded_id)) AS rounded_id
FROM (
    SELECT
        folded,
        list_transform(list_sort(list((-n_lines, typed)), 'ASC'), lambda pair: pair[2]) AS spellings,
        sum(n_lines) AS n_lines,
        bool_or(item IS DISTINCT FROM typed) AS changes
    FROM $spellings
    GROUP BY folded
);

-- view respelled(rows, spellings)
-- A row is a line with its item under the spelling that stands for it.
SELECT line.* REPLACE (CASE WHEN changed.typed IS NULL THEN line.item ELSE changed.item END AS item)
FROM $rows AS line
LEFT JOIN (SELECT typed, item FROM $spellings WHERE item IS DISTINCT FROM typed) AS changed
    ON changed.typed = line.item;
