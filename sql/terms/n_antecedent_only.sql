-- The number of baskets that hold the antecedent and not the consequent.
SELECT n_antecedent - n_both
