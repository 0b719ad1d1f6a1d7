-- One of the items in a row's list.
SELECT $others, $item AS item
FROM (
    SELECT $others, unnest(list_filter(item, lambda cell: cell IS NOT NULL)) AS item
    FROM $rows
) AS listed
