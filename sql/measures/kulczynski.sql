-- The mean of the two directions' confidences.
-- range: 0 to 1
-- independence: none fixed
-- reference: Kulczynski (1927)
SELECT CASE WHEN n_consequent > 0 THEN (confidence + CAST(n_both AS DOUBLE) / n_consequent) / 2 END
