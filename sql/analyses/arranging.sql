-- The last steps of a result: its first rows, and the names of its items.

-- view best(rows.*, order, top)
-- A row is one of the first results.
SELECT * FROM $rows AS result ORDER BY $order LIMIT $top;

-- view best_of_segment(rows.*, order, top)
-- A row is one of the first results of its segment.
SELECT * FROM $rows AS result QUALIFY row_number() OVER (PARTITION BY segment_id ORDER BY $order) <= $top;

-- view with_label(rows.*, item_labels, side, label_column)
-- A row is a result with the names of one list of its items, in the same order. An item with no name keeps its id.
SELECT result.*, coalesce(named.labels, CAST([] AS VARCHAR[])) AS $label_column
FROM $rows AS result
LEFT JOIN (
    SELECT side, list(coalesce(CAST(known.label AS VARCHAR), CAST(member.item AS VARCHAR)) ORDER BY member.item ASC) AS labels
    FROM (SELECT side, unnest(side) AS item FROM (SELECT DISTINCT $side AS side FROM $rows AS r) AS sides) AS member
    LEFT JOIN $item_labels AS known ON known.item = member.item
    GROUP BY side
) AS named ON named.side = result.$side;
