-- How many times more often the two sides meet than they would by chance.
-- range: 0 to infinity
-- independence: 1
-- reference: Brin, Motwani, Ullman and Tsur (1997)
--
-- One division of two products rounds once, so a lift that equals a threshold meets it.
SELECT CASE
    WHEN n_antecedent > 0 AND n_consequent > 0
        THEN (CAST(n_both AS DOUBLE) * n_baskets) / (CAST(n_antecedent AS DOUBLE) * n_consequent)
END
