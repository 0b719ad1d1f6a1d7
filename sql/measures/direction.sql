-- Whether the two sides meet more often than by chance, less often, or exactly as often.
-- range: positive, negative or independent
-- independence: independent
-- reference: Yule (1900)
SELECT CASE
    WHEN cross_difference > 0 THEN 'positive'
    WHEN cross_difference < 0 THEN 'negative'
    WHEN cross_difference = 0 THEN 'independent'
END
