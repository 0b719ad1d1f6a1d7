-- The product of the four margins of the 2x2 table; zero when a side is in no basket or in every basket.
SELECT CAST(n_antecedent AS DOUBLE) * (n_baskets - n_antecedent) * n_consequent * (n_baskets - n_consequent)
