-- The square root of chi_square: how many standard deviations n_both lies from its expectation.
SELECT CASE WHEN margin_product > 0 THEN abs(cross_difference) * sqrt(n_baskets / margin_product) END
