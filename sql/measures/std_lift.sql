-- Where lift lies between the least and the most that a rule which occurs can have with these margins.
-- range: 0 to 1
-- independence: none fixed
-- reference: McNicholas, Murphy and O'Regan (2008)
--
-- Lift is proportional to n_both, so this is how far n_both could fall, over its whole range. The form that
-- raises the lower end to the mining thresholds needs more than the four counts.
SELECT CASE
    WHEN n_both > 0 AND least(n_both - 1, n_neither) + least(n_antecedent_only, n_consequent_only) > 0
        THEN CAST(least(n_both - 1, n_neither) AS DOUBLE)
            / (least(n_both - 1, n_neither) + least(n_antecedent_only, n_consequent_only))
END
