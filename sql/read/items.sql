-- An item that a user typed is looked for as an id, then as a label or in another case, and last for a hint.

-- view merged_spelling(spellings, folded)
-- At most one row: the spelling that stands for a typed one.
SELECT min(item) AS item FROM $spellings AS spelled WHERE folded = $folded HAVING min(item) = max(item);

-- view known_item(known, item)
-- At most one row: the item as text, if it is there.
SELECT CAST(item AS VARCHAR) AS id FROM $known AS known WHERE item = $item LIMIT 1;

-- expression item_written(known, text)
-- The item that is written as a text, in the source's type, whatever that is. NULL if there is none.
(SELECT item FROM $known AS known WHERE CAST(item AS VARCHAR) = $text LIMIT 1)

-- expression present(items)
-- Those of some items that are there.
list_filter($items, lambda one: one IS NOT NULL)

-- view items_called(rows, name, typed)
-- A row is an item whose id or label is what was typed, but for case and surrounding spaces.
SELECT DISTINCT CAST(item AS VARCHAR) AS id, CAST($name AS VARCHAR) AS name
FROM $rows AS known
WHERE lower(trim(CAST($name AS VARCHAR))) = lower(trim($typed));

-- view items_where(rows, condition)
-- A row is an item that meets a condition.
SELECT CAST(item AS VARCHAR) AS id FROM $rows AS known WHERE $condition;

-- view commonest_names(rows, name)
-- A row is one of the ids or labels among which a hint is sought.
SELECT CAST($name AS VARCHAR) AS name
FROM $rows AS known
WHERE $name IS NOT NULL
GROUP BY $name
ORDER BY count(*) DESC, 1 ASC NULLS LAST
LIMIT 20000;
