-- A row is a rule of either side with its counts and measures on both.
SELECT earlier.antecedent, earlier.consequent, earlier.length, earlier.rule_id, $columns
FROM $rules AS earlier
JOIN $rules AS later ON later.antecedent = earlier.antecedent AND later.consequent = earlier.consequent
WHERE earlier.segment_id = 1 AND later.segment_id = 2
