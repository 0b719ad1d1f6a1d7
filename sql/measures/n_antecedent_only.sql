-- The number of baskets that hold the antecedent and not the consequent.
-- range: 0 to n_baskets
-- independence: none fixed
-- reference: Yule (1900)
SELECT n_antecedent - n_both
