-- A row is a saved rule with the number of its segment here, if that has baskets.
SELECT named.segment_id, rule.*
FROM $saved_rules AS rule
JOIN $segment_names AS named ON $saved_segment = $source_segment OR (rule.segment IS NULL AND named.segment IS NULL)
JOIN $segments AS segment ON segment.segment_id = named.segment_id
WHERE segment.n_baskets > 0
