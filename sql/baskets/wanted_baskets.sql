-- A row is a basket that holds every item that --antecedent and --consequent ask for.
SELECT $basket_key
FROM $usable_lines AS line
WHERE $is_constrained AND list_contains($required, item)
GROUP BY $basket_key
HAVING count(DISTINCT item) = array_length($required)
