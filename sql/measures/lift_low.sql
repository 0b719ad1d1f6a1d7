-- The lower end of the 95% interval for lift, normal on the log scale.
-- range: 0 to infinity
-- independence: none fixed
-- reference: delta method, as in Agresti (2002)
SELECT CASE WHEN lift > 0 THEN lift / lift_spread WHEN lift = 0 THEN 0e0 END
