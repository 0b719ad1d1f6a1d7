-- The number of baskets that hold neither side of the rule.
SELECT n_baskets - n_antecedent - n_consequent + n_both
