-- The signed distance between the terms of observed_tail: one basket, or more if 128 steps fall short.
SELECT CASE WHEN cross_difference > 0 THEN 1 ELSE -1 END * greatest(CAST(tail_span AS DOUBLE) / 128, 1e0)
