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

-- view first_levels(lowest_floors, wanted)
-- A row is a segment with the excess that its first search for pairs asks for: a share of the baskets that can hold a finding.
SELECT segment.*, wanted.n_baskets / 2e2 AS level, false AS is_safe
FROM $lowest_floors AS segment
JOIN $wanted AS wanted ON wanted.segment_id = segment.segment_id;

-- table floors(levels)
-- A row is a segment with the excess and the count that a search asks for. No finding's excess is above its count.
--
-- A search near the lowest count costs nearly as much as one at it, and may have to be followed by that.
SELECT
    segment_id, n_baskets, lowest, is_safe,
    greatest(lowest, CAST(floor(level) AS BIGINT)) AS min_count,
    CASE WHEN level > lowest THEN CAST(floor(level) AS BIGINT) ELSE 0 END AS least_excess
FROM (
    SELECT segment_id, n_baskets, lowest, is_safe, CASE WHEN is_safe OR level > 4 * lowest THEN level ELSE 0 END AS level
    FROM $levels AS segment
) AS rounded;

-- view last_rows(floors, heads, top)
-- A row is a segment with the excess of its last row, if it has enough rows.
SELECT segment.*, last_row.excess - 1e-6 AS cutoff
FROM $floors AS segment
LEFT JOIN $heads AS last_row ON last_row.segment_id = segment.segment_id AND last_row.nth_row = $top;

-- view next_levels(last_rows, step_down)
-- A row is a segment with the excess for its next search for pairs, and whether the last one missed nothing that matters.
--
-- A row takes in no link of less than half its excess, so half of the last row's excess is safe. A search goes a
-- little lower than that, since rows may merge as it does.
SELECT
    segment_id, n_baskets, lowest,
    CASE
        WHEN is_safe THEN least_excess
        WHEN least_excess <= cutoff / 2 THEN cutoff / 2
        ELSE coalesce(0.4e0 * cutoff, least_excess * ($step_down))
    END AS level,
    is_safe OR least_excess <= coalesce(cutoff / 2, 0) AS is_safe
FROM $last_rows AS segment;

-- view lower_levels(floors, step_down)
-- A row is a segment with the excess for its next search for pairs, after one that found too few.
SELECT segment_id, n_baskets, lowest, least_excess * $step_down AS level, is_safe FROM $floors AS segment;

-- expression even_step(steps_left)
-- The share of its level that a search keeps, if it must reach the lowest count in so many steps.
CASE WHEN $steps_left = 1 THEN 0 ELSE pow(CAST(lowest AS DOUBLE) / min_count, 1e0 / $steps_left) END

-- table crowded(counts, most)
-- A row is a segment that has too many pairs to extend them all, with a count that few enough of them reach.
SELECT segment_id, n + 1 AS lowest
FROM (
    SELECT segment_id, n, sum(count(*)) OVER (PARTITION BY segment_id ORDER BY n DESC) AS n_pairs
    FROM $counts.counted AS pair
    JOIN $counts.coded.items AS known ON known.id = pair.ids[1]
    WHERE array_length(pair.ids) = 2
    GROUP BY segment_id, n
) AS reaching
WHERE n_pairs > $most
QUALIFY row_number() OVER (PARTITION BY segment_id ORDER BY n DESC) = 1;

-- view longer_levels(last_rows, crowded)
-- A row is a segment with the excess that a longer set needs to be listed, and whether its crowding asks for more.
SELECT
    segment.segment_id, n_baskets, greatest(segment.lowest, coalesce(crowd.lowest, 0)) AS lowest, coalesce(cutoff, 0) AS level,
    coalesce(crowd.lowest, 0) <= greatest(segment.lowest, coalesce(cutoff, 0)) AS is_safe
FROM $last_rows AS segment
LEFT JOIN $crowded AS crowd ON crowd.segment_id = segment.segment_id;

-- view hopeful(floors, pairs, top)
-- A row is a segment in which the pairs that beat chance could fill the list, or that can go no lower.
SELECT segment_id FROM $floors AS segment WHERE least_excess = 0
UNION ALL
SELECT segment_id FROM $pairs AS rule GROUP BY segment_id HAVING count(*) / 2 >= $top;

-- table among(rules.*, chosen)
-- A row is a rule of an itemset that has a chosen rule.
SELECT * FROM $rules AS rule WHERE key IN (SELECT key FROM $chosen AS other);

-- view items_of(pairs, coded)
-- A row is an item of these pairs, which come in both directions.
SELECT id FROM $coded.items AS known WHERE code IN (SELECT antecedent_key FROM $pairs AS rule);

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
