-- Correct DuckDB's estimates of rows, by which it chooses the side of a join to hash. No step here changes a row.

-- shared known_to_be_few(rows)
-- A row is a row of a small step, which DuckDB now also expects to be small.
--
-- After a recursion its estimates are far too high. It would then hash the large side of a join, and run all that
-- follows on the one thread that scans the small side.
SELECT unnest(one) FROM (SELECT unnest(list(few)) AS one FROM $rows AS few);

-- view known_to_be_many(rows)
-- A row is a row with a list to unnest. DuckDB expects one row from each, and would hash them all in the next join.
--
-- The join here has one row, where it expects 64.
SELECT many.* FROM $rows AS many, (SELECT DISTINCT range // 64 FROM range(64));
