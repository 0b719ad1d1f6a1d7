-- Count a tree of itemsets in each cell, by growing each basket's itemsets one item at a time.

-- view searched_lines(lines)
-- A row is a line as a search reads it.
SELECT basket, item_id AS item, item_id IS NULL AS is_empty_basket FROM $lines AS line;

-- table tree(itemsets)
-- A row is an itemset of two or more items, with its place in the tree and its number of baskets.
SELECT bit_xor(item) AS itemset_id, CAST(length AS INTEGER) AS length, xor(bit_xor(item), max(item)) AS parent_id, max(item) AS item_id, CAST(n AS BIGINT) AS n
FROM (SELECT key, length, n, unnest(items) AS item FROM $itemsets AS itemset WHERE length > 1) AS member
GROUP BY key, length, n;

-- view batches(cells, size)
-- A row is a range of cells with about so many lines.
SELECT min(cell_id) AS low, max(cell_id) AS high
FROM (SELECT cell_id, sum(n_lines) OVER (ORDER BY cell_id ASC) // $size AS batch FROM $cells AS cell) AS placed
GROUP BY batch
ORDER BY batch ASC;

-- table wanted_items(tree, suspects)
-- A row is an item that is worth combining with others.
SELECT item_id FROM $tree AS itemset
UNION
SELECT parent_id AS item_id FROM $tree AS itemset WHERE length = 2
UNION
SELECT item_id FROM $suspects AS suspect;

-- table held_items(lines)
-- A row is an item in a basket, once.
SELECT DISTINCT cell_id, basket, item_id FROM $lines AS line WHERE item_id IS NOT NULL;

-- table useful_items(held, wanted)
-- A row is an item in a basket that is worth combining with others.
SELECT held.* FROM $held AS held JOIN $wanted AS wanted ON wanted.item_id = held.item_id;

-- view first_level(held)
-- A row is an itemset of one item in a basket.
SELECT cell_id, basket, item_id AS itemset_id, item_id FROM $held AS held;

-- view extended(heads, held)
-- A row is an itemset in a basket, made of a shorter one and a higher item.
SELECT head.cell_id, head.basket, xor(head.itemset_id, other.item_id) AS itemset_id, other.item_id
FROM $heads AS head
JOIN $held AS other ON other.basket = head.basket
WHERE other.item_id > head.item_id;

-- view next_level(extended, tree)
-- A row is an itemset of the tree in a basket.
--
-- Written with =, the check on the last item would tempt an engine to join the tree by that item first.
SELECT grown.*
FROM $extended AS grown
JOIN $tree AS known ON known.itemset_id = grown.itemset_id
WHERE xor(known.item_id, grown.item_id) = 0;

-- view most_uncounted(extended, tree)
-- One row: the most baskets of an itemset that is just outside the tree. Any further outside has no more.
SELECT coalesce(max(grown.n), 0) AS n
FROM (SELECT itemset_id, count(*) AS n FROM $extended AS one GROUP BY itemset_id) AS grown
WHERE NOT EXISTS (SELECT 1 FROM $tree AS known WHERE known.itemset_id = grown.itemset_id);

-- view level_counts(level)
-- A row is an itemset with its number of baskets in a cell, where it has any.
SELECT cell_id, itemset_id, CAST(count(*) AS BIGINT) AS n FROM $level AS held GROUP BY cell_id, itemset_id;

-- table cell_counts(counts)
-- The same in the order of the cells, in which they compress well and a slice can skip most of them.
SELECT * FROM $counts AS counted ORDER BY cell_id ASC;

-- view last_items(itemsets)
-- A row is an itemset with its highest item, and the parent that holds its others.
SELECT itemset_id, length, item_id, parent_id FROM $itemsets AS itemset;

-- table earlier_items(walked, totals)
-- A row is an itemset with its next item on the way up the tree.
SELECT member.itemset_id, member.length, parent.item_id, parent.parent_id
FROM $walked AS member
JOIN $totals AS parent ON parent.itemset_id = member.parent_id;

-- view members(walked)
-- A row is an item of an itemset, with the itemset of the other items.
SELECT itemset_id, length, item_id, nullif(xor(itemset_id, item_id), 0) AS rest_id FROM $walked AS member;
