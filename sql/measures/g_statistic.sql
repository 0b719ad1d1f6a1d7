-- The likelihood-ratio statistic for the 2x2 table, read on the same scale as chi_square.
-- range: 0 to 1.39 n_baskets
-- independence: 0
-- reference: Wilks (1935)
SELECT CASE
    WHEN margin_product > 0
        THEN 2 * (deviance_both + deviance_antecedent_only + deviance_consequent_only + deviance_neither)
END
