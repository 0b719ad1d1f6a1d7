-- Spellings that differ only in case, surrounding spaces or Unicode form become one item.

-- view typed_items(rows, label, folded_label)
-- A row is an item as it was typed, with its lines and its commonest label. Each label is folded just once.
SELECT item, arg_min(label, (-n, label)) AS label, sum(n)::BIGINT AS n_lines
FROM (
    SELECT item, $folded_label AS label, sum(n) AS n
    FROM (SELECT item, CAST($label AS VARCHAR) AS as_typed, count(*) AS n FROM $rows WHERE item IS NOT NULL GROUP BY ALL)
    GROUP BY ALL
)
GROUP BY item;

-- table item_spellings(typed_items, exact, are_ids, trimmed, folded)
-- A row is a way in which an item was typed, and the spelling that stands for it.
SELECT
    typed,
    folded,
    n_lines,
    CASE
        WHEN trimmed IS NULL THEN NULL
        WHEN $exact THEN typed
        WHEN is_code AND name IS NULL THEN trimmed
        ELSE first_value(trimmed) OVER (
            PARTITION BY folded, CASE WHEN is_code THEN name END ORDER BY n_alike DESC, trimmed ASC NULLS LAST
        )
    END AS item
FROM (
    SELECT
        *,
        sum(n_lines) OVER (PARTITION BY trimmed) AS n_alike,
        first_value(label) OVER (PARTITION BY trimmed ORDER BY label IS NULL ASC, n_lines DESC, typed ASC) AS name,
        -- Whatever the header, a long run of letters and digits is a code.
        $are_ids OR regexp_full_match(folded, '[a-z0-9_-]{8,}') AND regexp_matches(folded, '\d[a-z]+\d') AS is_code
    FROM (SELECT item AS typed, $trimmed AS trimmed, $folded AS folded, label, n_lines FROM $typed_items)
);

-- view spelling_summary(spellings, rounded_id)
-- One row: the items that were typed in several ways, merged or kept apart, and whether any cell changes.
SELECT
    count(*) FILTER (n_items < len(spellings)) AS n_merged,
    count(*) FILTER (n_items > 1) AS n_apart,
    count(*) FILTER (len(spellings) > 1) AS n_varied,
    arg_min(spellings, (-n_lines, folded)) FILTER (n_items < len(spellings)) AS merged,
    arg_min(spellings, (-n_lines, folded)) FILTER (n_items > 1) AS apart,
    (SELECT bool_or(item IS DISTINCT FROM typed) FROM $spellings) AS changes,
    min(spellings[1]) FILTER (regexp_full_match(spellings[1], $rounded_id)) AS rounded_id
FROM (
    SELECT
        folded,
        list_transform(list_sort(list((-n_lines, typed)), 'ASC'), lambda pair: pair[2]) AS spellings,
        count(DISTINCT item) AS n_items,
        sum(n_lines) AS n_lines
    FROM $spellings
    WHERE folded <> ''
    GROUP BY folded
);

-- view respelled(rows, spellings)
-- A row is a line with its item under the spelling that stands for it.
SELECT line.* REPLACE (CASE WHEN changed.typed IS NULL THEN line.item ELSE changed.item END AS item)
FROM $rows AS line
LEFT JOIN (SELECT typed, item FROM $spellings WHERE item IS DISTINCT FROM typed) AS changed
    ON changed.typed = line.item;
