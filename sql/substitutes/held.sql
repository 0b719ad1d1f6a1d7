-- A row is an item in a basket, once.
SELECT DISTINCT $basket_key, id FROM $coded_lines AS line
