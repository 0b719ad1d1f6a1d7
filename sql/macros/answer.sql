-- The last steps of a table macro.

-- table size(rows)
-- One row: how many results there are.
SELECT count(*) AS n FROM $rows;

-- view in_any_order(rows, size, cells, order, few)
-- A row is a result as a macro returns it. So many that sorting would outlast the mining come in no order.
(SELECT $cells FROM $rows AS result WHERE (SELECT n <= $few FROM $size) ORDER BY $order)
UNION ALL
SELECT $cells FROM $rows AS result WHERE (SELECT n > $few FROM $size);

-- view with_shortcut(usual, general, is_usual)
-- A row is a result of the statement that one of two expressions writes.
WITH
    liftsql_usual AS NOT MATERIALIZED (FROM query($usual)),
    liftsql_general AS NOT MATERIALIZED (FROM query($general))
FROM query_table(if($is_usual, 'liftsql_usual', 'liftsql_general'));
