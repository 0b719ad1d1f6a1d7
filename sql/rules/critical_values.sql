-- A row is a length of rule with the log of the largest one-sided p-value that is significant at that length.
--
-- The lengths share alpha, each taking half as much as the one before. A length's share is divided among every
-- test that the search could have made: each set of that many items of each segment, each way to cut it in two,
-- and both directions. Bonferroni's inequality then bounds the chance of any false finding by alpha.
SELECT
    length,
    ln($alpha) - (length - 1) * ln(2e0) - ln(1 - pow(0.5e0, greatest(least($max_length, 64), 2) - 1))
    - (most + ln(sum(exp(greatest(log_sets - most, -50)))))
    - ln(2 * least(pow(2e0, length - 1) - 1, pow(CAST(length AS DOUBLE), least($max_consequent, length))))
        AS log_alpha
FROM (
    SELECT length, log_sets, max(log_sets) OVER (PARTITION BY length) AS most
    FROM (
        SELECT
            length,
            sum(ln(CAST(n_items - length + 1 AS DOUBLE) / length))
                OVER (PARTITION BY segment_id ORDER BY length ASC) AS log_sets
        FROM (
            SELECT segment_id, count(*) AS n_items, unnest(generate_series(1, least(count(*), 64))) AS length
            FROM $item_rows AS seen
            GROUP BY segment_id
        ) AS size
    ) AS sets
) AS scaled
WHERE length > 1
GROUP BY length, most
