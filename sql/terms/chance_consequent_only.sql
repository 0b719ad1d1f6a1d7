-- The expectation of n_consequent_only under independence.
SELECT CASE WHEN n_baskets > 0 THEN CAST(n_consequent AS DOUBLE) * (n_baskets - n_antecedent) / n_baskets END
