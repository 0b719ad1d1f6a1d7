-- Pearson's statistic after moving each cell half a basket towards its expectation, and no further.
-- range: 0 to n_baskets
-- independence: 0
-- reference: Yates (1934)
SELECT CASE
    WHEN margin_product > 0
        THEN power(greatest(abs(cross_difference) - CAST(n_baskets AS DOUBLE) / 2, 0e0), 2)
            / margin_product * n_baskets
END
