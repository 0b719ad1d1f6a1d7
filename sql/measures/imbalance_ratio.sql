-- The gap between the two sides' counts, as a share of the baskets that hold either.
-- range: 0 to 1
-- independence: none fixed
-- reference: Wu, Chen and Han (2010)
SELECT CASE
    WHEN n_antecedent + n_consequent > 0
        THEN CAST(abs(n_antecedent - n_consequent) AS DOUBLE) / (n_antecedent + n_consequent - n_both)
END
