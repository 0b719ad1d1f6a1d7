-- The smallest of the four margins of the 2x2 table.
SELECT CAST(least(n_antecedent, n_consequent, n_baskets - n_antecedent, n_baskets - n_consequent) AS DOUBLE)
