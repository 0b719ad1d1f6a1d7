-- The expectation of n_both under independence.
SELECT CASE WHEN n_baskets > 0 THEN CAST(n_antecedent AS DOUBLE) * n_consequent / n_baskets END
