-- How many baskets further in the observed direction the tail ends or has fallen by about exp(-26).
--
-- The root of slope * x + curvature * x * x / 2 = 26, and 8 more for the longer tails of small counts.
SELECT least(
    CASE
        WHEN cross_difference > 0 THEN least(n_antecedent_only, n_consequent_only)
        ELSE least(n_both, n_neither)
    END,
    CAST(ceil(52 / (tail_slope + sqrt(tail_slope * tail_slope + 52 * tail_curvature))) AS BIGINT) + 8
)
