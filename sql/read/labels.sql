-- An item's label is made of one column or several, and is shown with the item's id if another item has it too.

-- expression label_part(cell)
-- A cell as text with a space after it, or no text if it is blank.
coalesce(nullif(trim(CAST($cell AS VARCHAR)), '') || ' ', '')

-- expression joined_parts(parts)
-- The parts as one label, or NULL if all are blank.
nullif(trim($parts), '')

-- expression with_id(label, item)
-- A label that says which item it means.
trim(CAST($label AS VARCHAR)) || ' (' || CAST($item AS VARCHAR) || ')'

-- shared told_apart(labels, with_id)
-- A row is an item with a label that no other item has. Case and surrounding spaces make no difference.
SELECT item, CASE WHEN n_alike > 1 THEN $with_id ELSE CAST(label AS VARCHAR) END AS label
FROM (
    SELECT item, label, count(*) OVER (PARTITION BY lower(trim(CAST(label AS VARCHAR)))) AS n_alike
    FROM $labels AS named
    WHERE trim(CAST(label AS VARCHAR)) <> ''
) AS counted;

-- expression is_shown_as(typed, with_id, typed_with_id)
-- Whether a name is an item's label with the id added, or with the id taken off.
(lower($with_id) = lower(trim($typed)) OR lower(CAST(label AS VARCHAR)) = lower($typed_with_id))
