-- n_both * n_baskets - n_antecedent * n_consequent, taken in exact integers and only then rounded to a
-- DOUBLE.
--
-- It is also the determinant of the 2x2 table. From 3e9 baskets on, a product can overflow a BIGINT.
SELECT CASE
    WHEN n_baskets < 3000000000 THEN CAST(n_both * n_baskets - n_antecedent * n_consequent AS DOUBLE)
    ELSE CAST(
        CAST(n_both AS DECIMAL(19, 0)) * CAST(n_baskets AS DECIMAL(19, 0))
        - CAST(n_antecedent AS DECIMAL(19, 0)) * CAST(n_consequent AS DECIMAL(19, 0))
        AS DOUBLE
    )
END
