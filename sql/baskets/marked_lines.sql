-- A row is a coded line, or a line of the pseudo-item 0, which marks the wanted baskets.
--
-- The kernels count an itemset in all baskets, but extend it only while it is frequent in the marked ones.
SELECT $basket_key, id FROM $coded_lines AS line
UNION ALL
SELECT $basket_key, 0 AS id FROM $wanted_baskets AS wanted
