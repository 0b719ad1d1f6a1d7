-- The number of baskets that hold the consequent and not the antecedent.
-- range: 0 to n_baskets
-- independence: none fixed
-- reference: Yule (1900)
SELECT n_consequent - n_both
