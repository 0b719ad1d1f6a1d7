-- Saved rules beside new baskets.

-- expression is_same(saved_part, saved_value, part, value)
-- Whether a saved part of a segment is the source's. One that can't be cast is NULL, and still not blank.
$value IS NOT DISTINCT FROM $saved_value AND ($part IS NULL) = ($saved_part IS NULL)

-- view in_saved_segment(rules.*, baskets, is_same)
-- A row is a saved rule with the number of its segment here, if that has baskets.
SELECT rule.*, named.segment_id
FROM $rules AS rule
JOIN $baskets.segment_names AS named ON $is_same
JOIN $baskets.segments AS segment ON segment.segment_id = named.segment_id
WHERE segment.n_baskets > 0;

-- view segments_without_rules(placed_rules, baskets)
-- One row: the source's segments for which no rule was saved.
SELECT count(*) AS n_segments, CAST(coalesce(sum(n_baskets), 0) AS BIGINT) AS n_baskets
FROM $baskets.segments AS counted
WHERE n_baskets > 0 AND segment_id NOT IN (SELECT segment_id FROM $placed_rules AS rule);
