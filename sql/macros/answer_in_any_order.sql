-- A row is a result as a macro returns it. So many that sorting would outlast the mining come in no order.
(SELECT $shown$more FROM $rows AS result WHERE (SELECT n <= $few FROM $size) ORDER BY $order)
UNION ALL
SELECT $shown$more FROM $rows AS result WHERE (SELECT n > $few FROM $size)
