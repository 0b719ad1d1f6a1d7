-- The odds ratio r rescaled as (r - 1) / (r + 1).
-- range: -1 to 1
-- independence: 0
-- reference: Yule (1900)
SELECT CASE WHEN margin_product > 0 THEN cross_difference / (diagonal_product + off_diagonal_product) END
