-- A row is an item that the given rules name.
SELECT DISTINCT item FROM (SELECT unnest(antecedent || consequent) AS item FROM $saved_rules)
