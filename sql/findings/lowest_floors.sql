-- A row is a segment with the smallest count that the thresholds allow and that could be significant.
--
-- The best case for a count is two items that occur in just those baskets. A segment too small for any has no row.
SELECT segment_id, n_baskets, greatest(min(n), min_count) AS lowest
FROM (
    SELECT *, CAST(n AS DOUBLE) * n / n_baskets AS mean
    FROM (SELECT *, unnest(generate_series(1, least(n_baskets, 1000))) AS n FROM $thresholds AS threshold) AS counts
) AS best_case
WHERE n > mean AND $log_p <= (SELECT log_alpha FROM $critical_values AS critical WHERE length = 2)
GROUP BY segment_id, n_baskets, min_count
