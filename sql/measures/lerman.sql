-- n_both minus its expectation, in Poisson standard deviations.
-- range: -infinity to infinity
-- independence: 0
-- reference: Lerman (1981)
SELECT CASE WHEN chance_both > 0 THEN both_surplus / sqrt(chance_both) END
