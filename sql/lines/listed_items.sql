-- One of the items in a row's list. A list with none gives one NULL, and is an empty basket unless it is missing.
SELECT $others, $item AS item, has_list AND listed.item IS NULL AS is_empty_basket
FROM (
    -- The first element of an empty list is a NULL of the items' type.
    SELECT $others, has_list, unnest(CASE WHEN array_length(held) > 0 THEN held ELSE [held[1]] END) AS item
    FROM (
        SELECT $others, item IS NOT NULL AS has_list, list_filter(item, lambda cell: cell IS NOT NULL) AS held
        FROM $rows
    ) AS lists
) AS listed
