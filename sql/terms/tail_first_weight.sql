-- The weight of the observed table in observed_tail, where each later term weighs abs(tail_step).
--
-- The Euler-Maclaurin terms turn a sum in long steps into the sum over every count; they vanish at a step of
-- 1.
SELECT CASE WHEN cross_difference > 0 THEN 1 ELSE 0 END
+ (abs(tail_step) - 1) / 2
- (power(tail_step, 2) - 1) / 12 * tail_slope
+ (power(tail_step, 4) - 1) / 720 * tail_slope * (tail_slope * tail_slope - 3 * tail_curvature)
