-- Add up the stored counts of some cells, and give them the form that a search's counts have.

-- table chosen_cells(baskets)
-- A row is a cell of the slice, with its segment.
SELECT basket AS cell_id, $baskets.segment_id AS segment_id, item AS n_baskets FROM $baskets.all_lines AS cell;

-- table slice_segments(cells)
-- A row is a segment (without --by, the whole slice) with its baskets.
SELECT segment_id, CAST(sum(n_baskets) AS BIGINT) AS n_baskets FROM $cells AS cell GROUP BY segment_id;

-- table sums(counts): Adding up the cells
-- A row is a counted itemset with its number of baskets in a segment, where it has any.
SELECT segment_id, itemset_id, CAST(sum(n) AS BIGINT) AS n FROM $counts AS counted GROUP BY segment_id, itemset_id;

-- table slice_items(sums, items)
-- A row is any item of a segment, tracked or not, with its number of baskets.
SELECT summed.segment_id, known.item_id, known.item, summed.n AS n_rows
FROM $sums AS summed
JOIN $items AS known ON known.item_id = summed.itemset_id;

-- view slice_totals(baskets)
-- One row: what the summary says about the slice.
SELECT
    count(*) AS n_segments,
    CAST(coalesce(sum(n_baskets), 0) AS BIGINT) AS n_baskets,
    (SELECT count(DISTINCT item_id) FROM $baskets.item_rows AS seen) AS n_items
FROM $baskets.segments AS segment;

-- view tracked_items(baskets, itemsets)
-- A row is an item of a segment that is frequent in the whole source.
SELECT segment_id, item, n_rows
FROM $baskets.item_rows AS seen
WHERE item_id IN (SELECT item_id FROM $itemsets AS member WHERE length = 1);

-- view with_ids(coded, items)
-- A row is a numbered item with its stored id.
SELECT coded.*, known.item_id FROM $coded AS coded JOIN $items AS known ON known.item = coded.item;

-- table slice_itemsets(baskets, itemsets, coded, search)
-- A row is a tracked itemset that meets the thresholds in a segment, and has no item that is left out.
SELECT bit_xor(coded.code) AS key, list(coded.id) AS ids, summed.n
FROM $baskets.sums AS summed
JOIN $itemsets AS member ON member.itemset_id = summed.itemset_id
JOIN $coded AS coded ON coded.segment_id = summed.segment_id AND coded.item_id = member.item_id
WHERE summed.n >= coded.min_count AND member.length <= $search.max_length
GROUP BY summed.segment_id, summed.itemset_id, summed.n, member.length
HAVING count(*) = member.length;

-- expression longest(run, asked)
-- The most items that a rule of this slice can have.
(SELECT least(max(max_length), $asked) FROM $run AS run)
