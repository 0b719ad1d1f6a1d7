-- The number of baskets that hold neither side of the rule.
-- range: 0 to n_baskets
-- independence: none fixed
-- reference: Yule (1900)
SELECT n_baskets - n_antecedent - n_consequent + n_both
