-- A row is a segment with the count for its next search, and whether that count can hide none of its best findings.
--
-- No finding's excess is above its count. So once there are enough findings, the last one's excess is safe.
SELECT
    segment.segment_id, segment.n_baskets, segment.lowest,
    greatest(segment.lowest, coalesce(nth.excess, CAST(floor(segment.min_count * $step_down) AS BIGINT))) AS min_count,
    coalesce(nth.excess, 0) AS least_excess,
    nth.excess IS NOT NULL OR segment.min_count * $step_down <= segment.lowest AS is_safe
FROM $thresholds AS segment
LEFT JOIN (
    SELECT segment_id, CAST(floor(excess - 1e-6) AS BIGINT) AS excess
    FROM $findings AS finding
    QUALIFY row_number() OVER (PARTITION BY segment_id ORDER BY finding.excess DESC NULLS LAST) = $top
) AS nth ON nth.segment_id = segment.segment_id
