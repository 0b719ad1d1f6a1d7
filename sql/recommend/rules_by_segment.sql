-- A row is a saved rule with the number of its segment, if the source has that segment.
SELECT rule.*, named.segment_id
FROM $saved_rules AS rule
JOIN $segment_names AS named
    ON $source_segment IS NOT DISTINCT FROM $saved_segment AND (named.segment IS NULL) = (rule.segment IS NULL)
