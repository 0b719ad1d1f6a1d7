-- What to try when a result is empty.

-- view highest_count(baskets, allowed)
-- One row: the number of baskets of the commonest item that is allowed.
SELECT max(n) AS n
FROM (SELECT count(DISTINCT basket) AS n FROM $baskets.lines AS line WHERE $allowed GROUP BY $baskets.item_key) AS counts;

-- view best_at_hand(rules, search, nearest_first)
-- At most one row: the rule that comes nearest to the thresholds, to tell someone with no rules what would give some.
SELECT n_both, n_baskets, confidence, lift, confidence >= $search.min_confidence AS is_confident, lift >= $search.min_lift AS has_lift
FROM $rules AS rule
ORDER BY confidence >= $search.min_confidence AND lift >= $search.min_lift DESC NULLS LAST, $nearest_first
LIMIT 1;
