-- The log of an upper bound on the chance that a Poisson count lies as far from its mean as this one, on its side.
--
-- It is the count's own probability, with Stirling's lower bound for the factorial, times a geometric series.
CASE
    WHEN $mean <= 0 OR $count = $mean THEN 0e0
    WHEN $count = 0 THEN -$mean
    ELSE least(
        0e0,
        $count - $mean - $count * ln($count / $mean) - ln(6.283185307179586e0 * $count) / 2
        - ln(1 - CASE WHEN $count > $mean THEN $mean / ($count + 1) ELSE $count / $mean END)
    )
END
