-- A row is a result with the names of one list of its items, in the same order. An item with no name keeps its id.
SELECT result.*, named.labels AS $label_column
FROM $rows AS result
JOIN (
    SELECT side, list(coalesce(CAST(known.label AS VARCHAR), CAST(member.item AS VARCHAR)) ORDER BY member.item ASC) AS labels
    FROM (SELECT side, unnest(side) AS item FROM (SELECT DISTINCT $side AS side FROM $rows AS r) AS sides) AS member
    LEFT JOIN $item_labels AS known ON known.item = member.item
    GROUP BY side
) AS named ON named.side = result.$side
