-- A row is a result as a macro returns it, best first.
SELECT $shown$more FROM $rows AS result ORDER BY $order
