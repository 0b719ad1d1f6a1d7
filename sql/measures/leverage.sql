-- Support minus the support that chance alone gives.
-- range: -0.25 to 0.25
-- independence: 0
-- reference: Piatetsky-Shapiro (1991)
SELECT CASE WHEN n_baskets > 0 THEN cross_difference / (CAST(n_baskets AS DOUBLE) * n_baskets) END
