-- A row is an item of a rule's itemset.
SELECT DISTINCT key, length, item
FROM (SELECT key, length, unnest(list_concat(antecedent, consequent)) AS item FROM $rules AS rule) AS member
