-- A row is one item on one side of a result, in the source's type, to join to a product table.
SELECT flat_id AS $id$side, unnest($items) AS item FROM $rows AS result
