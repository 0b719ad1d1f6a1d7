-- A row is a rule of an itemset that has a productive rule, and enough excess over its shorter rules.
SELECT rule.*
FROM $rules AS rule
JOIN $thresholds AS segment ON segment.segment_id = rule.segment_id
QUALIFY bool_or(rule.is_productive) OVER (PARTITION BY rule.key)
    AND rule.n_both - max(rule.expected_by_shorter) OVER (PARTITION BY rule.key) > segment.least_excess
