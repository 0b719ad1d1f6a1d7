-- The factor from lift to either end of its 95% interval: exp(1.96 standard errors of ln(lift)).
--
-- The variance is the delta method for baskets drawn independently, arranged so that nothing is subtracted.
SELECT CASE
    WHEN n_both > 0 THEN exp(1.959963984540054e0 * sqrt(
        (diagonal_product + off_diagonal_product * (n_baskets - n_both) / n_both)
        / n_baskets / n_antecedent / n_consequent
    ))
END
