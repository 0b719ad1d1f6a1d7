-- A row is a side and a size of basket, with its number of baskets.
SELECT segment_id, size, CAST(count(*) AS DOUBLE) AS n FROM $basket_facts AS basket GROUP BY segment_id, size
