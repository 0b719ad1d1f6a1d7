-- The correlation between holding the antecedent and holding the consequent.
-- range: -1 to 1
-- independence: 0
-- reference: Yule (1912)
--
-- The clamp only undoes rounding.
SELECT CASE
    WHEN margin_product > 0 THEN greatest(-1e0, least(1e0, cross_difference / sqrt(margin_product)))
END
