-- A row is a pair of tables with `shift` shared baskets moved from before to after, and the log of its probability,
-- up to a constant, if both sides have one odds ratio.
--
-- Moving one keeps every margin and the total n_both, so that odds ratio cancels (Zelen, 1971): the probability is
-- 1 over the product of the eight cells' factorials. A standard deviation is at most the root of the smallest cell,
-- and stopping at `reach` can only overstate a p-value that is far below any critical value.
SELECT
    pair_id, shift,
    sum(CASE WHEN shift = lowest THEN 0e0 ELSE ln(
        CAST(a - shift + 1 AS DOUBLE) * (d - shift + 1) * (f - shift + 1) * (g - shift + 1)
        / (b + shift) / (c + shift) / (e + shift) / (h + shift)
    ) END) OVER (PARTITION BY pair_id ORDER BY shift ASC ROWS UNBOUNDED PRECEDING) AS log_weight
FROM (
    SELECT *, unnest(generate_series(lowest, highest)) AS shift
    FROM (
        SELECT *, 0 - least(b, c, e, h, reach) AS lowest, least(a, d, f, g, reach) AS highest
        FROM (
            SELECT *, CAST(floor(100 + 20 * sqrt(least(a, b, c, d, e, f, g, h))) AS BIGINT) AS reach
            FROM $table_pairs AS pair
        ) AS reaching
    ) AS bounded
) AS moved
