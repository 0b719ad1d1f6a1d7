-- Support times confidence.
-- range: 0 to 1
-- independence: none fixed
-- reference: Ochin, Kumar and Joshi (2016)
SELECT support * confidence
