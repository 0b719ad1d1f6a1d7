-- Coverage times the information, in nats, that seeing the antecedent gives about the consequent.
-- range: 0 to 1/e
-- independence: 0
-- reference: Smyth and Goodman (1991)
SELECT CASE WHEN n_antecedent > 0 THEN (deviance_both + deviance_antecedent_only) / n_baskets END
