-- A row is a segment with the fewest baskets that meet both --min-count and --min-support.
--
-- The product of support and baskets may be off by a rounding, so one division has the last word.
SELECT
    segment_id,
    n_baskets,
    CAST(greatest(
        $min_count,
        CASE
            WHEN (guess - 1) / n_baskets >= $min_support THEN guess - 1
            WHEN guess / n_baskets >= $min_support THEN guess
            ELSE guess + 1
        END
    ) AS BIGINT) AS min_count
FROM (
    SELECT segment_id, n_baskets, ceil(CAST(n_baskets AS DOUBLE) * $min_support) AS guess
    FROM $segments AS segment
    WHERE n_baskets > 0
) AS guessed
