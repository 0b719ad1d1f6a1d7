-- The exact chance of fewer than n_both under independence, which is 1 - fisher_p.
-- range: 0 to 1
-- independence: none fixed
-- reference: Hahsler and Hornik (2007)
SELECT CASE WHEN cross_difference > 0 THEN 1 - observed_tail ELSE observed_tail END
