-- A row is a row of a small step, which DuckDB now also expects to be small.
--
-- After a recursion its estimates are far too high. It would then hash the large side of a join, and run all that
-- follows on the one thread that scans the small side.
SELECT unnest(one) FROM (SELECT unnest(list(few)) AS one FROM $rows AS few)
