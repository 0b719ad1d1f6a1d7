-- The square root s of the odds ratio rescaled as (s - 1) / (s + 1).
-- range: -1 to 1
-- independence: 0
-- reference: Yule (1912)
SELECT CASE
    WHEN margin_product > 0
        THEN cross_difference
            / (diagonal_product + off_diagonal_product + 2 * sqrt(diagonal_product * off_diagonal_product))
END
