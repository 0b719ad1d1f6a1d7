-- A row is a rule of an itemset that chance alone leaves in the running, however it is cut. These tests are cheap,
-- and the later ones only stricter.
SELECT rule.*
FROM $rules AS rule
JOIN $thresholds AS segment ON segment.segment_id = rule.segment_id
WHERE rule.lift >= $min_lift AND rule.cross_difference > 0 AND $log_p <= rule.log_alpha
    AND rule.n_both - rule.chance_both >= segment.least_excess
QUALIFY count(*) OVER (PARTITION BY rule.key) = rule.length
