-- At most one row: the rule that comes nearest to the thresholds, to tell someone with no rules what would give some.
SELECT n_both, n_baskets, confidence, lift, confidence >= $min_confidence AS is_confident, lift >= $min_lift AS has_lift
FROM $rules AS rule
ORDER BY confidence >= $min_confidence AND lift >= $min_lift DESC NULLS LAST, $nearest_first
LIMIT 1
