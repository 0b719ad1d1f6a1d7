-- n_both divided by the count that chance alone stays within 99 times in 100.
-- range: 0 to infinity
-- independence: none fixed
-- reference: Hahsler and Hornik (2007)
SELECT CASE
    WHEN chance_quantile > 0 THEN CAST(n_both AS DOUBLE) / chance_quantile
    WHEN chance_quantile = 0 AND n_both > 0 THEN CAST('Infinity' AS DOUBLE)
END
