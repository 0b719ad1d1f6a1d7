-- A row is a basket with those of its items that the rules name. An id may repeat.
SELECT $basket_key, list(id) AS ids, bit_or(flag) AS bits
FROM $usable_lines AS line
JOIN $rule_items AS known USING ($item_key)
GROUP BY $basket_key
