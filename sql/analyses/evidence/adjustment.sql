-- What a rule's count would be if only basket size, or a column such as the store, linked its sides.

-- table set_strata(sets, slots)
-- A row is a set with its number of baskets in one stratum, where it has any.
SELECT held.key, cell.stratum_id, CAST(sum(held.n) AS BIGINT) AS n
FROM $sets.cells AS held
JOIN $slots.cells AS cell ON cell.cell_id = held.cell_id
GROUP BY held.key, cell.stratum_id;

-- table size_moments(slots, longest)
-- A row is a cell and a length k with the sum, over its baskets, of s * (s - 1) * ... * (s - k + 1).
--
-- Each factor is divided by the cell's largest size, which cancels later and keeps the product in range.
SELECT cell_id, k, sum(n * exp(greatest(log_product, -200))) AS moment
FROM (
    SELECT
        cell_id, k, n,
        sum(ln(CAST(size - k + 1 AS DOUBLE) / largest)) OVER (PARTITION BY cell_id, size ORDER BY k ASC) AS log_product
    FROM (
        SELECT sizes.*, cell.largest, unnest(generate_series(1, least(sizes.size, $longest))) AS k
        FROM (SELECT cell_id, size, count(*) AS n FROM $slots.baskets AS slot GROUP BY cell_id, size) AS sizes
        JOIN $slots.cells AS cell ON cell.cell_id = sizes.cell_id
    ) AS factors
) AS products
GROUP BY cell_id, k;

-- view by_size(rules.*, sets, size_moments)
-- A row is a rule with the number of baskets that its two sides would share through basket size alone.
--
-- A basket of s items has s - k places left beside an antecedent of k. For a pair, a band of sizes gives
-- n_a * n_b * sum(s * (s - 1)) / sum(s)^2, and longer sides take the higher moments in the same way.
-- The outer joins add nothing to a sum. They keep a planner from joining the steps by their cell alone.
SELECT rule.*, coalesce(sized.expected, 0) AS expected_by_size
FROM $rules AS rule
LEFT JOIN (
    SELECT
        cut.key, cut.consequent_key,
        sum(antecedent.n / left_side.moment * consequent.n / right_side.moment * whole.moment) AS expected
    FROM $rules AS cut
    JOIN $sets.cells AS antecedent ON antecedent.key = cut.antecedent_key
    LEFT JOIN $sets.cells AS consequent ON consequent.key = cut.consequent_key AND consequent.cell_id = antecedent.cell_id
    LEFT JOIN $size_moments AS whole ON whole.cell_id = antecedent.cell_id AND whole.k = cut.length
    LEFT JOIN $size_moments AS left_side ON left_side.cell_id = antecedent.cell_id AND left_side.k = cut.length - cut.consequent_length
    LEFT JOIN $size_moments AS right_side ON right_side.cell_id = antecedent.cell_id AND right_side.k = cut.consequent_length
    GROUP BY cut.key, cut.consequent_key
) AS sized ON sized.key = rule.key AND sized.consequent_key = rule.consequent_key;

-- expression cautious_expectation(others)
-- The expectation that makes a rule look weakest: a positive one must beat the largest of them, and a negative
-- one must fall short of the smallest.
CASE WHEN cross_difference >= 0 THEN greatest($others expected_by_size, chance_both) ELSE least($others expected_by_size, chance_both) END

-- view adjusted_lift(rules.*, expected)
-- A row is a rule with its count divided by the count that an adjustment expects.
SELECT
    *,
    CASE
        WHEN expected > 0 THEN n_both / expected
        WHEN n_both > 0 THEN CAST('Infinity' AS DOUBLE)
    END AS adjusted_lift
FROM (SELECT *, $expected AS expected FROM $rules AS rule) AS adjusted;

-- view rule_strata(rules, slots, set_strata)
-- A row is a rule's four counts in one stratum where both of its sides occur.
--
-- The outer joins keep a planner from joining the sides by their stratum alone. A filter on one side would undo them.
SELECT
    rule.key, rule.consequent_key, stratum.stratum,
    coalesce(whole.n, 0) AS n_both, antecedent.n AS n_antecedent, consequent.n AS n_consequent, stratum.n_baskets
FROM $rules AS rule
JOIN $set_strata AS antecedent ON antecedent.key = rule.antecedent_key
LEFT JOIN $set_strata AS consequent ON consequent.key = rule.consequent_key AND consequent.stratum_id = antecedent.stratum_id
LEFT JOIN (
    SELECT stratum_id, stratum, CAST(sum(n_baskets) AS BIGINT) AS n_baskets FROM $slots.cells AS cell GROUP BY stratum_id, stratum
) AS stratum ON stratum.stratum_id = antecedent.stratum_id
LEFT JOIN $set_strata AS whole ON whole.key = rule.key AND whole.stratum_id = antecedent.stratum_id
WHERE coalesce(consequent.n, -antecedent.n) > 0;

-- view mantel_haenszel(rule_strata)
-- A row is a rule with Mantel and Haenszel's (1959) pooled odds ratio and uncorrected test over the strata.
SELECT
    key, consequent_key, expected,
    -- Sums of doubles can miss an exact zero by a rounding.
    CASE WHEN abs(surplus) > 1e-11 * expected THEN sign(surplus) ELSE 0 END AS adjusted_sign,
    CASE WHEN against > 0 THEN along / against WHEN along > 0 THEN CAST('Infinity' AS DOUBLE) END AS odds_ratio,
    CASE WHEN spread > 0 THEN surplus * surplus / spread END AS chi_square,
    CASE WHEN spread > 0 THEN abs(surplus) / sqrt(spread) END AS absolute_z
FROM (
    SELECT
        key, consequent_key,
        sum(CAST(n_antecedent AS DOUBLE) * n_consequent / n_baskets) AS expected,
        sum(cross_difference / n_baskets) AS surplus,
        sum(diagonal_product / n_baskets) AS along,
        sum(off_diagonal_product / n_baskets) AS against,
        sum(margin_product / n_baskets / n_baskets / greatest(n_baskets - 1, 1)) AS spread
    FROM $rule_strata AS stratum
    GROUP BY key, consequent_key
) AS pooled;

-- view by_stratum(rules.*, mantel_haenszel)
-- A row is a rule with what the strata of a column say about it.
SELECT
    rule.*,
    coalesce(pooled.expected, 0) AS expected_by_stratum,
    pooled.odds_ratio AS mh_odds_ratio,
    pooled.chi_square AS mh_chi_square,
    pooled.p_value AS mh_p_value,
    coalesce(pooled.adjusted_sign * sign(rule.cross_difference) < 0, false) AS reversed
FROM $rules AS rule
LEFT JOIN $mantel_haenszel AS pooled ON pooled.key = rule.key AND pooled.consequent_key = rule.consequent_key;

-- view size_lift(baskets, frequent_items)
-- One row: how often any two items meet, over how often chance expects them to. Only the baskets' sizes decide that.
--
-- It counts lines, so `repeats` says how many of those a frequent item has in a basket, on average.
SELECT
    sum(n_meetings) / nullif(sum(by_chance / n_baskets), 0) AS size_lift,
    (
        SELECT sum(CAST(seen.n_rows AS DOUBLE)) / sum(single.n)
        FROM $frequent_items AS single
        JOIN $baskets.item_rows AS seen ON seen.segment_id = single.segment_id AND seen.item = single.item
    ) AS repeats
FROM $baskets.segments AS segment
JOIN (
    SELECT segment_id, pow(sum(CAST(n_rows AS DOUBLE)), 2) - sum(pow(n_rows, 2)) AS by_chance
    FROM $baskets.item_rows AS seen
    GROUP BY segment_id
) AS items ON items.segment_id = segment.segment_id;
