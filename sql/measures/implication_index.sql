-- Baskets against the rule minus their expectation, in Poisson standard deviations; lower is stronger.
-- range: -infinity to infinity
-- independence: 0
-- reference: Gras (1996)
SELECT CASE WHEN chance_antecedent_only > 0 THEN (0e0 - both_surplus) / sqrt(chance_antecedent_only) END
