-- What opening a tracked set reads besides its cells.

-- view known_items(items, item)
-- A row is an item that some basket of the whole source holds.
SELECT item_id, $item AS item, label FROM $items AS known;

-- view known_labels(items)
-- A row is an item with its label.
SELECT item, label FROM $items AS known WHERE label IS NOT NULL;

-- expression fits_cells(by)
-- Whether none of these values of --by, each between two bars, would split a cell.
array_length(list_filter($by, lambda one: replace(unfit_cuts, one, '') <> unfit_cuts)) = 0
