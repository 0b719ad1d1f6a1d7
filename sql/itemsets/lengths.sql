-- A row is a length of itemset with the number of itemsets that long.
SELECT array_length(ids) AS length, count(*) AS n_itemsets FROM $counted AS itemset GROUP BY 1
