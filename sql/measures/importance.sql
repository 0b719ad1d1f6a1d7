-- The base-10 log of the relative risk, with both of its rates smoothed as in laplace.
-- range: -infinity to infinity
-- independence: none fixed
-- reference: Microsoft Analysis Services (2005)
SELECT ln(laplace * (n_baskets - n_antecedent + 2) / (n_consequent_only + 1)) / 2.302585092994046e0
