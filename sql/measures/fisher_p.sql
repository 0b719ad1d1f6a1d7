-- The exact chance of at least n_both under independence: Fisher's one-sided test, not corrected for the
-- search.
-- range: 0 to 1
-- independence: none fixed
-- reference: Fisher (1935)
SELECT CASE WHEN cross_difference > 0 THEN observed_tail ELSE 1 - observed_tail END
