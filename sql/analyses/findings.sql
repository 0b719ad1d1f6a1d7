-- `discover`: choose how deep to search, and sum up what became of the patterns.

-- table lowest_floors(thresholds, critical_values, support_scale, log_p)
-- A row is a segment with the smallest count that the thresholds allow and that could be significant.
--
-- The best case for a count is two items that occur in just those baskets. A segment too small for any has no row.
SELECT segment_id, n_baskets, greatest(min(n), min_count) AS lowest
FROM (
    SELECT *, CAST(n AS DOUBLE) * n / n_baskets AS mean
    FROM (SELECT *, unnest(generate_series(1, least(n_baskets, 1000))) AS n FROM $thresholds AS threshold) AS counts
) AS best_case
CROSS JOIN $support_scale AS support
WHERE n > mean AND $log_p <= (SELECT log_alpha FROM $critical_values AS critical WHERE length = 2) + ln(1 + support.scale * n * n)
GROUP BY segment_id, n_baskets, min_count;

-- table first_floors(lowest_floors)
-- A row is a segment with the count from which a first search for pairs starts.
SELECT *, 0 AS least_excess, false AS is_safe, min_count = lowest AS is_ready
FROM (
    SELECT segment_id, n_baskets, lowest, greatest(lowest, CAST(floor(n_baskets / 2e2) AS BIGINT)) AS min_count
    FROM $lowest_floors AS segment
) AS started;

-- table next_floors(floors, heads, top, step_down)
-- A row is a segment with the count for its next search. It `is_safe` if the last search missed nothing that matters,
-- and `is_ready` if the next one is likely to.
--
-- No finding's excess is above its count, and a row takes in no link of less than half its excess. So half of the
-- last row's excess is safe. The next search goes a little lower, since rows may merge as it does.
SELECT
    segment_id, n_baskets, lowest,
    CASE WHEN was_safe THEN min_count WHEN is_safe THEN greatest(lowest, half) ELSE greatest(lowest, coalesce(wanted, 0), stepped) END
        AS min_count,
    CASE WHEN was_safe THEN least_excess WHEN is_safe THEN coalesce(half, 0) WHEN wanted >= stepped THEN wanted ELSE 0 END AS least_excess,
    is_safe,
    is_safe OR greatest(lowest, coalesce(wanted, 0)) >= stepped AS is_ready
FROM (
    SELECT
        segment.segment_id, n_baskets, lowest, min_count, least_excess, segment.is_safe AS was_safe, half,
        CAST(floor(0.8e0 * half) AS BIGINT) AS wanted,
        CAST(floor(min_count * ($step_down)) AS BIGINT) AS stepped,
        segment.is_safe OR (min_count <= greatest(lowest, coalesce(half, 0)) AND least_excess <= coalesce(half, 0)) AS is_safe
    FROM $floors AS segment
    LEFT JOIN (
        SELECT segment_id, CAST(floor(excess / 2 - 1e-6) AS BIGINT) AS half FROM $heads AS finding WHERE nth_row = $top
    ) AS last_row ON last_row.segment_id = segment.segment_id
) AS reached;

-- expression even_step(steps_left)
-- The share of its count that a search keeps, if it must reach the lowest in so many steps.
CASE WHEN $steps_left = 1 THEN 0 ELSE least(0.2e0, pow(CAST(lowest AS DOUBLE) / min_count, 1e0 / $steps_left)) END

-- view among(rules.*, chosen)
-- A row is a rule of an itemset that has a chosen rule.
SELECT * FROM $rules AS rule WHERE key IN (SELECT key FROM $chosen AS other);

-- view best_direction(rules.*)
-- A row is a finding: the most confident of an itemset's rules that qualify.
SELECT * FROM $rules AS rule
QUALIFY row_number() OVER (PARTITION BY key ORDER BY n_antecedent ASC, antecedent ASC) = 1;

-- view obstacles(verdicts)
-- A row is an explanation with the number of patterns that failed at it first.
SELECT obstacle, count(*) AS n FROM $verdicts AS verdict GROUP BY obstacle ORDER BY n DESC, obstacle ASC;

-- view most_misleading(rules.*)
-- A row is the misleading rule that falls furthest short of chance, if any does significantly.
SELECT * FROM $rules AS rule WHERE significant ORDER BY cross_difference / n_baskets ASC, n_antecedent ASC, antecedent ASC LIMIT 1;
