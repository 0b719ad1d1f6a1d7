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
)
