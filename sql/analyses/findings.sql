-- `discover`: choose how deep to search, and judge each itemset against every simpler explanation.

-- view lowest_floors(thresholds, critical_values, log_p)
-- A row is a segment with the smallest count that the thresholds allow and that could be significant.
--
-- The best case for a count is two items that occur in just those baskets. A segment too small for any has no row.
SELECT segment_id, n_baskets, greatest(min(n), min_count) AS lowest
FROM (
    SELECT *, CAST(n AS DOUBLE) * n / n_baskets AS mean
    FROM (SELECT *, unnest(generate_series(1, least(n_baskets, 1000))) AS n FROM $thresholds AS threshold) AS counts
) AS best_case
WHERE n > mean AND $log_p <= (SELECT log_alpha FROM $critical_values AS critical WHERE length = 2)
GROUP BY segment_id, n_baskets, min_count;

-- table first_floors(lowest_floors, most)
-- A row is a segment with the count from which a first search for pairs starts.
SELECT
    segment_id, n_baskets, lowest,
    greatest(lowest, CAST(floor(least(n_baskets / 2e2, $most)) AS BIGINT)) AS min_count,
    0 AS least_excess,
    false AS is_safe
FROM $lowest_floors AS segment;

-- table next_floors(thresholds, top, findings, step_down)
-- A row is a segment with the count for its next search, and whether that count can hide none of its best findings.
--
-- No finding's excess is above its count. So once there are enough findings, the last one's excess is safe.
SELECT
    segment.segment_id, segment.n_baskets, segment.lowest,
    greatest(segment.lowest, coalesce(nth.excess, CAST(floor(segment.min_count * $step_down) AS BIGINT))) AS min_count,
    coalesce(nth.excess, 0) AS least_excess,
    nth.excess IS NOT NULL OR segment.min_count * $step_down <= segment.lowest AS is_safe
FROM $thresholds AS segment
LEFT JOIN (
    SELECT segment_id, CAST(floor(excess - 1e-6) AS BIGINT) AS excess
    FROM $findings AS finding
    QUALIFY row_number() OVER (PARTITION BY segment_id ORDER BY finding.excess DESC NULLS LAST) = $top
) AS nth ON nth.segment_id = segment.segment_id;

-- table promising(rules.*, thresholds, search, log_p): Testing rules
-- A row is a rule of an itemset that chance alone leaves in the running, however it is cut. These tests are cheap,
-- and the later ones only stricter.
SELECT rule.*
FROM $rules AS rule
JOIN $thresholds AS segment ON segment.segment_id = rule.segment_id
WHERE rule.lift >= $search.min_lift AND rule.cross_difference > 0 AND $log_p <= rule.log_alpha
    AND rule.n_both - rule.chance_both >= segment.least_excess
QUALIFY count(*) OVER (PARTITION BY rule.key) = rule.length;

-- table productive_itemsets(rules.*, thresholds)
-- A row is a rule of an itemset that has a productive rule, and enough excess over its shorter rules.
SELECT rule.*
FROM $rules AS rule
JOIN $thresholds AS segment ON segment.segment_id = rule.segment_id
QUALIFY bool_or(rule.is_productive) OVER (PARTITION BY rule.key)
    AND rule.n_both - max(rule.expected_by_shorter) OVER (PARTITION BY rule.key) > segment.least_excess;

-- view judged(rules.*, search, set_aside, log_p)
-- A row is a rule with the verdict on its itemset.
--
-- Every way to cut the itemset is a simpler explanation, and it must beat them all. Otherwise a real pair with a
-- bystander would pass as a triple. The baskets of the customer who has most of them don't count as evidence.
SELECT
    *,
    n_both - most_expected AS excess,
    is_productive AND evidence > most_expected AND evidence / strongest >= $search.min_lift AND $log_p <= log_alpha
        AS is_finding
FROM (
    SELECT
        *,
        CAST(n_both - $set_aside AS DOUBLE) AS evidence,
        max(expected) OVER (PARTITION BY key) AS strongest,
        max(greatest(expected, expected_by_shorter)) OVER (PARTITION BY key) AS most_expected
    FROM $rules AS rule
) AS weighed;

-- view best_direction(rules.*)
-- A row is a finding: the most confident of an itemset's rules that qualify.
SELECT * FROM $rules AS rule
QUALIFY row_number() OVER (PARTITION BY key ORDER BY n_antecedent ASC, antecedent ASC) = 1;

-- view with_effect(rules.*)
-- A row is a finding, set against its best explanation.
--
-- The lower bound is the 5% point of a gamma distribution, by Wilson and Hilferty's (1931) cube.
SELECT
    *,
    n_both * pow(greatest(1 - 1 / (9e0 * greatest(n_both, 1)) - 1.6448536269514722e0 / (3 * sqrt(greatest(n_both, 1))), 0), 3)
        / (n_both - excess) AS adjusted_lift_low,
    (n_both - excess) / n_antecedent AS adjusted_expected_confidence,
    CASE WHEN expected = chance_both THEN 'chance' ELSE 'basket_size' END AS best_explanation,
    antecedent[1:0] AS related
FROM $rules AS rule;
