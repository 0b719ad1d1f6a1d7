-- Pearson's statistic for the 2x2 table, without continuity correction.
-- range: 0 to n_baskets
-- independence: 0
-- reference: Pearson (1900)
SELECT CASE WHEN margin_product > 0 THEN cross_difference * cross_difference / margin_product * n_baskets END
