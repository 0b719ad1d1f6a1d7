-- A row is a frequent itemset, taken from the first of its words.
SELECT parent, key, ids, id, n FROM $words AS held WHERE is_first
