-- The odds of the consequent with the antecedent, divided by its odds without.
-- range: 0 to infinity
-- independence: 1
-- reference: Yule (1900)
SELECT CASE
    WHEN off_diagonal_product > 0 THEN diagonal_product / off_diagonal_product
    WHEN diagonal_product > 0 THEN CAST('Infinity' AS DOUBLE)
END
