-- Saved rules beside new baskets.

-- view in_saved_segment(rules.*, baskets, saved_segment, source_segment)
-- A row is a saved rule with the number of its segment here, if that has baskets.
SELECT rule.*, named.segment_id
FROM $rules AS rule
JOIN $baskets.segment_names AS named
    ON $source_segment IS NOT DISTINCT FROM $saved_segment AND (named.segment IS NULL) = (rule.segment IS NULL)
JOIN $baskets.segments AS segment ON segment.segment_id = named.segment_id
WHERE segment.n_baskets > 0;
