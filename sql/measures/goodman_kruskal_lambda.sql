-- The share of wrong guesses about the consequent that knowing the antecedent avoids.
-- range: 0 to 1
-- independence: 0
-- reference: Goodman and Kruskal (1954)
SELECT CASE
    WHEN n_consequent > 0 AND n_consequent < n_baskets THEN CAST(
        greatest(n_both, n_antecedent_only) + greatest(n_consequent_only, n_neither)
        - greatest(n_consequent, n_baskets - n_consequent)
        AS DOUBLE
    ) / least(n_consequent, n_baskets - n_consequent)
END
