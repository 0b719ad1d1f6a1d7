-- `compare`: search both sides as one, and keep the rules and items whose counts split unevenly between them.

-- view segment_values(lines, segment_text)
-- A row is a value of the --by column, as text, that has a basket.
SELECT DISTINCT $segment_text AS value
FROM (SELECT DISTINCT segment FROM $lines AS line WHERE basket IS NOT NULL AND (item IS NOT NULL OR is_empty_basket)) AS seen;

-- table sided_lines(lines, before, after, segment_text): Reading the source
-- A row is a line of one of the two sides. A basket that spans them is a basket in each.
SELECT left(stratum, 1) || CAST(basket AS VARCHAR) AS basket, item, is_empty_basket, customer, stratum
FROM (
    SELECT basket, item, is_empty_basket, customer, CASE WHEN $segment_text = $before THEN 'before' ELSE 'after' END AS stratum
    FROM $lines AS line
    WHERE $segment_text IN ($before, $after)
) AS sided;

-- table sides(slots)
-- One row: the number of baskets on each side.
SELECT
    CAST(coalesce(sum(n_baskets) FILTER (WHERE stratum = 'before'), 0) AS BIGINT) AS n_baskets_before,
    CAST(coalesce(sum(n_baskets) FILTER (WHERE stratum = 'after'), 0) AS BIGINT) AS n_baskets_after
FROM $slots.cells AS cell;

-- view asked_floor(sides, search)
-- One row: a count on both sides together that everything reaches which meets the thresholds on one.
SELECT
    0 AS segment_id,
    n_baskets_before + n_baskets_after AS n_baskets,
    CAST(greatest(
        $search.min_count, floor(CAST(least(n_baskets_before, n_baskets_after) AS DOUBLE) * $search.min_support)
    ) AS BIGINT) AS min_count
FROM $sides AS side;

-- table chosen_floor(rules, lowest, most_sets, usual_support)
-- One row: the count that keeps only the commonest sets, but no higher than the usual support.
SELECT CAST(greatest(low.min_count, least(kept.n_both, ceil(CAST(low.n_baskets AS DOUBLE) * $usual_support))) AS BIGINT) AS min_count
FROM $lowest AS low
CROSS JOIN (
    SELECT CASE WHEN count(*) = $most_sets THEN min(n_both) ELSE 0 END AS n_both
    FROM (SELECT DISTINCT key, n_both FROM $rules AS rule ORDER BY n_both DESC LIMIT $most_sets) AS commonest
) AS kept;

-- table family(rules, floor, alpha, ample): Making rules
-- A row is a rule that is tested, with its share of alpha. A rule and its reverse are one test.
--
-- The count on both sides together says nothing of how it splits, so it may choose the tests and weigh them.
-- Alpha does least for a rule too rare to pass anyway, and for one with ample baskets.
SELECT
    key, antecedent_key, consequent_key, antecedent, consequent,
    row_number() OVER (ORDER BY antecedent ASC, consequent ASC) AS test_id,
    $alpha * weight / sum(weight / n_ways) OVER () AS alpha
FROM (
    SELECT
        *, pow(CAST(least(n_both, $ample) AS DOUBLE), 2) AS weight,
        count(*) OVER (PARTITION BY key, least(antecedent_key, consequent_key)) AS n_ways
    FROM $rules AS rule
    WHERE n_both >= (SELECT min_count FROM $floor AS low)
) AS frequent;

-- table item_family(item_cells, floor, alpha)
-- A row is an item that is tested, with its baskets on each side and its share of alpha.
SELECT *, row_number() OVER (ORDER BY item ASC) AS test_id, $alpha / count(*) OVER () AS alpha
FROM (
    SELECT
        item,
        CAST(sum(n * (1 - is_after)) AS BIGINT) AS n_before,
        CAST(sum(n * is_after) AS BIGINT) AS n_after
    FROM $item_cells AS held
    GROUP BY item
) AS sold
WHERE n_before + n_after >= (SELECT min_count FROM $floor AS low);

-- table set_sides(set_octaves)
-- A row is a set with its baskets on each side.
SELECT key, CAST(sum(n - m) AS BIGINT) AS n_before, CAST(sum(m) AS BIGINT) AS n_after FROM $set_octaves AS held GROUP BY key;

-- view counted_rules(family, set_sides, sides)
-- A row is a rule with its four counts on each side.
SELECT
    rule.test_id, rule.antecedent, rule.consequent,
    whole.n_before AS n_both_before, left_side.n_before AS n_antecedent_before,
    right_side.n_before AS n_consequent_before, side.n_baskets_before,
    whole.n_after AS n_both_after, left_side.n_after AS n_antecedent_after,
    right_side.n_after AS n_consequent_after, side.n_baskets_after
FROM $family AS rule
JOIN $set_sides AS whole ON whole.key = rule.key
JOIN $set_sides AS left_side ON left_side.key = rule.antecedent_key
JOIN $set_sides AS right_side ON right_side.key = rule.consequent_key
CROSS JOIN $sides AS side;

-- view counted_items(item_family, sides)
-- A row is an item as the rule with no antecedent, whose confidence is the item's share of baskets.
SELECT
    test_id, list_filter([item], lambda one: one IS NULL) AS antecedent, [item] AS consequent,
    n_before AS n_both_before, n_baskets_before AS n_antecedent_before, n_before AS n_consequent_before, n_baskets_before,
    n_after AS n_both_after, n_baskets_after AS n_antecedent_after, n_after AS n_consequent_after, n_baskets_after
FROM $item_family AS sold
CROSS JOIN $sides AS side;

-- view by_side(counted)
-- A row is a rule or an item with its counts on one side.
SELECT
    test_id, 0 AS is_after,
    n_both_before AS n_both, n_antecedent_before AS n_antecedent, n_consequent_before AS n_consequent, n_baskets_before AS n_baskets
FROM $counted AS rule
WHERE n_baskets_before > 0
UNION ALL
SELECT test_id, 1 AS is_after, n_both_after, n_antecedent_after, n_consequent_after, n_baskets_after
FROM $counted AS rule
WHERE n_baskets_after > 0;

-- view judged(measured, search)
-- A row is a side of a rule, with whether it meets the thresholds, and a log odds ratio that is always finite.
SELECT
    *,
    n_both >= $search.min_count AND CAST(n_both AS DOUBLE) / n_baskets >= $search.min_support
        AND confidence >= $search.min_confidence AND lift >= $search.min_lift AS meets_thresholds,
    ln((n_both + 0.5e0) / (n_antecedent - n_both + 0.5e0) / (n_consequent - n_both + 0.5e0)
        * (n_baskets - n_antecedent - n_consequent + n_both + 0.5e0)) AS log_odds_ratio
FROM $measured AS side;

-- table compared(counted, judged)
-- A row is a rule or an item that meets the thresholds on a side, with its counts and measures on both.
SELECT
    rule.*,
    earlier.confidence AS confidence_before, earlier.lift AS lift_before, earlier.odds_ratio AS odds_ratio_before,
    later.confidence AS confidence_after, later.lift AS lift_after, later.odds_ratio AS odds_ratio_after,
    later.log_odds_ratio - earlier.log_odds_ratio AS odds_ratio_change,
    later.leverage - earlier.leverage AS leverage_change
FROM $counted AS rule
JOIN $judged AS earlier ON earlier.test_id = rule.test_id AND earlier.is_after = 0
JOIN $judged AS later ON later.test_id = rule.test_id AND later.is_after = 1
WHERE earlier.meets_thresholds OR later.meets_thresholds;

-- table unsold(rules, item_family, item_shifts)
-- A row is a rule with the item whose absence from one side is clearest, if that absence is significant.
SELECT named.test_id, sold.item, shift.p_value
FROM (SELECT test_id, unnest(list_concat(antecedent, consequent)) AS item FROM $rules AS rule) AS named
JOIN $item_family AS sold ON sold.item = named.item
JOIN $item_shifts AS shift ON shift.test_id = sold.test_id
WHERE least(sold.n_before, sold.n_after) = 0
QUALIFY row_number() OVER (
    PARTITION BY named.test_id ORDER BY sold.n_before + sold.n_after DESC, sold.item ASC
) = 1;

-- table changes(rules, rule_shifts, unsold, items, item_shifts)
-- A row is a rule or an item that changed. A change that shows only once basket size is allowed for is none.
SELECT
    rule.*,
    CASE WHEN absent.test_id IS NOT NULL THEN 'range' WHEN shift.surplus > 0 THEN 'stronger' ELSE 'weaker' END AS change,
    CASE WHEN absent.test_id IS NOT NULL THEN 3 ELSE 1 END AS section,
    abs(rule.leverage_change) AS extent,
    coalesce(absent.p_value, shift.p_value) / 2 AS p_value,
    absent.item AS unsold_item
FROM $rules AS rule
LEFT JOIN $unsold AS absent ON absent.test_id = rule.test_id
LEFT JOIN $rule_shifts AS shift ON shift.test_id = rule.test_id
WHERE absent.test_id IS NOT NULL OR (
    shift.surplus * rule.odds_ratio_change > 0
    AND least(n_antecedent_before, n_consequent_before, n_antecedent_after, n_consequent_after) > 0
)
UNION ALL
SELECT
    sold.*,
    CASE WHEN shift.surplus > 0 THEN 'more common' ELSE 'less common' END AS change,
    2 AS section,
    abs(confidence_after - confidence_before) AS extent,
    shift.p_value / 2 AS p_value,
    CASE WHEN least(n_both_before, n_both_after) = 0 THEN consequent[1] END AS unsold_item
FROM $items AS sold
JOIN $item_shifts AS shift ON shift.test_id = sold.test_id;

-- view shoppers(slots)
-- One row: the customers, and the mean size of a basket on each side.
SELECT
    count(DISTINCT customer) AS n_customers,
    avg(CAST(size AS DOUBLE)) FILTER (WHERE stratum = 'before') AS mean_size_before,
    avg(CAST(size AS DOUBLE)) FILTER (WHERE stratum = 'after') AS mean_size_after
FROM $slots.facts AS basket;
