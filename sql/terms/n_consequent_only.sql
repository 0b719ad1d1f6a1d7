-- The number of baskets that hold the consequent and not the antecedent.
SELECT n_consequent - n_both
