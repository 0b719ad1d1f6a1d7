-- The ids and the log of a tracked set.

-- expression id_of(text, n_digits)
-- A number that depends on the text alone, on every engine: the first decimal digits of its MD5.
CAST('0' || left(
    replace(replace(replace(replace(replace(replace(md5($text), 'a', ''), 'b', ''), 'c', ''), 'd', ''), 'e', ''), 'f', ''),
    $n_digits
) AS BIGINT)

-- view counts_in(counts, cells)
-- A row is a stored count of one of these cells, with the cell's columns. The range lets an index find them.
SELECT cell.*, counted.itemset_id, counted.n
FROM $counts AS counted
JOIN $cells AS cell ON cell.cell_id = counted.cell_id
WHERE counted.cell_id BETWEEN (SELECT min(cell_id) FROM $cells AS low) AND (SELECT max(cell_id) FROM $cells AS high);

-- view newest(runs)
-- One row: the number of the last run, and the newest format. Every format has these two columns.
SELECT coalesce(max(run_id), 0) AS run_id, max(table_format) AS table_format FROM $runs AS run;

-- view last_run(runs, cells)
-- At most one row: the last run, and whether the cells are those that it left.
--
-- An engine without transactions gets the log first and the cells last, so a write that broke off shows here.
SELECT
    run_id, table_format, parameters, max_length, unfit_cuts, has_labels, n_baskets, min_count, most_uncounted,
    liftsql_checksum = (SELECT coalesce(bit_xor(liftsql_checksum), 0) FROM $cells AS cell) AS is_sound
FROM $runs AS run
ORDER BY run_id DESC
LIMIT 1;
