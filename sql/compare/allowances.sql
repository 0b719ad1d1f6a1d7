-- A row is a length of rule with the log of the share of alpha that a rule earns for each basket that holds it.
--
-- Correcting for the compared rules alone would be invalid: a rule is more often picked when chance has put it on
-- one side. So a length's alpha is spread over every set of that many items in every basket of both sides, every way
-- to cut it, and both directions. A rule's total count says nothing of how it splits, so this weighted Bonferroni
-- bound holds, and it spends nothing on the many sets that never occur. The lengths' shares add up to 1.
SELECT
    length,
    ln($alpha / (length * (length - 1e0)) / (1 - 1e0 / $max_length))
    - ln(2 * least(pow(2e0, length - 1) - 1, pow(CAST(length AS DOUBLE), least($max_consequent, length))))
    - ln(sum(n * exp(log_sets))) AS log_allowance
FROM (
    SELECT
        length, n,
        sum(ln(CAST(size - length + 1 AS DOUBLE) / length)) OVER (PARTITION BY segment_id, size ORDER BY length ASC)
            AS log_sets
    FROM (SELECT *, unnest(generate_series(1, least(size, $max_length))) AS length FROM $basket_sizes AS sized) AS lengths
) AS sets
WHERE length > 1
GROUP BY length
