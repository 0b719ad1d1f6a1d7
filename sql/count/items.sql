-- Number the items that may be frequent, and write the lines with those numbers.

-- view with_allowed(lines.*, allowed, name)
-- A row is a line, and whether its item is among those that a side may hold.
SELECT line.*, allowed.item IS NOT NULL AS $name FROM $lines AS line LEFT JOIN $allowed AS allowed ON allowed.item = line.item;

-- table wanted_baskets(lines, baskets, holds_enough)
-- A row is a basket that a rule can come from, given what its sides must hold and may hold.
SELECT $baskets.key
FROM $lines AS line
WHERE is_wanted_0 OR is_wanted_1
GROUP BY $baskets.key
HAVING $holds_enough;

-- view wanted_segments(wanted_baskets, baskets)
-- A row is a segment that has wanted baskets, with their number.
SELECT segment_id, count(*) AS n_baskets
FROM (SELECT $baskets.segment_id AS segment_id FROM $wanted_baskets AS wanted) AS placed
GROUP BY segment_id;

-- view wanted_lines(baskets, wanted_baskets)
-- A row is a line of a wanted basket.
SELECT * FROM $baskets.lines AS line JOIN $wanted_baskets AS wanted USING ($baskets.key);

-- view needed_items(item_rows, spare)
-- A row is an item that isn't spare.
SELECT seen.*
FROM $item_rows AS seen
LEFT JOIN $spare AS spare ON spare.segment_id = seen.segment_id AND spare.item = seen.item
WHERE spare.segment_id IS NULL;

-- table items(item_rows, thresholds, is_searched)
-- A row is an item that may be frequent. Ids start at 1 with the commonest.
--
-- An itemset's key is the XOR of its items' codes, so the key of any subset is one operation away.
-- The step `census` checks that no two keys agree; the clock lets a run that fails that succeed next time.
SELECT *, hash(id + epoch_us(current_timestamp)) AS code
FROM (
    SELECT
        CAST(row_number() OVER (ORDER BY segment_id ASC, n_rows DESC, item ASC) AS INTEGER) AS id,
        item, segment_id, n_rows, n_baskets, min_count
    FROM $item_rows AS seen
    JOIN $thresholds AS threshold USING (segment_id)
    WHERE n_rows >= min_count AND $is_searched
) AS numbered;

-- view coded_lines(baskets, items)
-- A row is a line of an item that may be frequent, by id.
SELECT $baskets.key, id FROM $baskets.lines AS line JOIN $items AS known USING ($baskets.item_key);

-- view marked_lines(coded_lines, baskets, wanted_baskets)
-- A row is a coded line, or a line of the pseudo-item 0, which marks the wanted baskets.
--
-- The kernels count an itemset in all baskets, but extend it only while it is frequent in the marked ones.
SELECT $baskets.key, id FROM $coded_lines AS line
UNION ALL
SELECT $baskets.key, 0 AS id FROM $wanted_baskets AS wanted;

-- table with_thresholds(items, thresholds)
-- A row is a coded item with a new least count, which it may not reach.
SELECT id, item, known.segment_id, n_rows, known.n_baskets, threshold.min_count, code
FROM $items AS known
JOIN $thresholds AS threshold ON threshold.segment_id = known.segment_id;
