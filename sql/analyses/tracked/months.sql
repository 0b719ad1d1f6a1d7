-- Add the counts up by month, and read a slice from whole months and the cells that are left.

-- view with_month(cells)
-- A row is a cell with its month, such as 202503. Cells without a date count as January 1970.
SELECT cell_id, CAST(extract(year FROM day) * 100 + extract(month FROM day) AS INTEGER) AS month_id
FROM (SELECT cell_id, DATE '1970-01-01' + CAST(cell_id // 1000000000000 AS INTEGER) AS day FROM $cells AS cell) AS dated;

-- table month_sums(counts, cells): Adding up the months
-- A row is an itemset with its number of baskets in a month, where it has any.
SELECT cell.month_id, counted.itemset_id, CAST(sum(counted.n) AS BIGINT) AS n
FROM $counts AS counted
JOIN $cells AS cell ON cell.cell_id = counted.cell_id
GROUP BY cell.month_id, counted.itemset_id;

-- view closed_sums(sums, cells)
-- The same for all months but the last, in their order.
SELECT * FROM $sums AS summed WHERE month_id < (SELECT max(month_id) FROM $cells AS cell) ORDER BY month_id ASC;

-- table outdated(old, new, changed)
-- A row is a month that was or will be stored, and in which a cell changed or which is stored for the first or last time.
SELECT DISTINCT month_id
FROM (
    SELECT month_id, true AS is_changed FROM $changed AS cell
    UNION ALL
    SELECT month_id, false AS is_changed FROM $new AS cell
) AS seen
CROSS JOIN (SELECT max(month_id) AS old_last FROM $old AS cell) AS earlier
CROSS JOIN (SELECT max(month_id) AS new_last FROM $new AS cell) AS later
WHERE month_id < greatest(old_last, new_last) AND (is_changed OR month_id >= least(old_last, new_last));

-- table kept_cells(cells, fresh, months)
-- A row is a cell of these months whose stored counts stay.
SELECT cell_id
FROM $cells AS cell
WHERE month_id IN (SELECT month_id FROM $months AS wanted) AND cell_id NOT IN (SELECT cell_id FROM $fresh AS changed);

-- table placed_cells(cells, chosen)
-- A row is a stored cell with its month, and with its segment if it is in the slice.
SELECT cell.cell_id, cell.month_id, chosen.segment_id
FROM $cells AS cell
LEFT JOIN $chosen AS chosen ON chosen.cell_id = cell.cell_id;

-- table whole_months(cells)
-- A row is a stored month whose cells all lie in one segment of the slice.
SELECT month_id, min(segment_id) AS segment_id
FROM $cells AS cell
WHERE month_id < (SELECT max(month_id) FROM $cells AS other)
GROUP BY month_id
HAVING count(segment_id) = count(*) AND min(segment_id) = max(segment_id);

-- table other_cells(cells, months)
-- A row is a cell of the slice outside these months.
SELECT cell_id, segment_id
FROM $cells AS cell
WHERE segment_id IS NOT NULL AND month_id NOT IN (SELECT month_id FROM $months AS whole);

-- view slice_counts(counts, sums, months)
-- A row is an itemset with its number of baskets in a cell or a whole month of a segment.
SELECT segment_id, itemset_id, n FROM $counts AS counted
UNION ALL
SELECT whole.segment_id, summed.itemset_id, summed.n
FROM $sums AS summed
JOIN $months AS whole ON whole.month_id = summed.month_id;
