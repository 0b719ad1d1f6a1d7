-- A row is a saved rule that may be used: its sides attract each other, and it meets the thresholds.
SELECT * FROM $placed_rules AS rule
WHERE cross_difference > 0 AND confidence >= $min_confidence AND lift >= $min_lift
