-- Weigh itemsets against each simpler explanation of their count.
--
-- An expectation is a row with an itemset's `n_both`, and the number of them that one `explanation` has `expected`.
-- It is tested on a count that was `observed`, with its `mean` and `variance`. `tail` is 1 where more baskets than
-- expected are sought, and -1 where fewer are.

-- table support_scale(baskets, slots)
-- One row: about one over the square of an average item's number of baskets.
SELECT
    (SELECT sum(n * (n - 1)) FROM (SELECT CAST(count(*) AS DOUBLE) AS n FROM $baskets.item_rows AS seen GROUP BY segment_id) AS items)
    / (SELECT nullif(sum(n * n), 0) FROM (SELECT sum(CAST(size AS DOUBLE)) AS n FROM $slots.facts AS basket GROUP BY segment_id) AS lines)
        AS scale;

-- view to_weigh(rules.*, critical_values, support_scale, tail, kit_share)
-- A row is a rule with its share of alpha, and whether basket size may explain it.
--
-- A search looks in one direction only. The other direction's alpha goes to the pairs, in proportion to the product
-- of their items' baskets. Items that nearly always come together are a kit: it is they that make their baskets large.
SELECT
    rule.*,
    $tail AS tail,
    critical.log_alpha + CASE WHEN rule.length = 2 THEN ln(1 + support.scale * n_antecedent * n_consequent) ELSE 0 END AS log_alpha,
    $tail > 0 AND (rule.length > 2 OR n_both < $kit_share * greatest(n_antecedent, n_consequent)) AS is_sized
FROM $rules AS rule
LEFT JOIN $critical_values AS critical ON critical.length = rule.length
CROSS JOIN $support_scale AS support;

-- view with_size_alpha(rules.*, group_names)
-- A row is a rule with the level at which it must beat basket size.
--
-- The test of a customer, a store or a date allows for size too, and more exactly. A pair that will face one of
-- those at the full level needs only its square root here.
SELECT rule.*, CASE WHEN length = 2 AND tail > 0 AND grouped.scope_id IS NOT NULL THEN log_alpha / 2 ELSE log_alpha END AS size_log_alpha
FROM $rules AS rule
LEFT JOIN (SELECT DISTINCT scope_id FROM $group_names AS named) AS grouped ON grouped.scope_id = rule.segment_id;

-- view by_column(rules, explanation, mean, applies, log_alpha)
-- A row is an expectation that a rule has as a column. The count is taken to be Poisson.
SELECT
    key, segment_id, tail, $log_alpha AS log_alpha, n_both, CAST($explanation AS VARCHAR) AS explanation,
    CAST(n_both AS DOUBLE) AS observed, $mean AS mean, $mean AS variance, $mean AS expected
FROM $rules AS rule
WHERE $applies;

-- table weighed(expectations, search, log_rise, log_fall): Testing rules
-- A row is an itemset and an explanation, with what that expects of the least favourable cut, and whether every cut beats it.
--
-- A deviation is tested as that of a Poisson count with the same variance. A shortfall may also pass as it stands.
SELECT
    key, segment_id, tail, n_both, explanation,
    tail * max(tail * expected) AS expected,
    bool_and(is_significant) AS is_significant,
    bool_and(is_significant AND CASE WHEN tail > 0 THEN n_both >= expected * $search.min_lift ELSE n_both * $search.min_lift <= expected END)
        AS is_beaten
FROM (
    SELECT
        *,
        coalesce(CASE
            WHEN tail * (observed - mean) <= 1e-9 THEN false
            WHEN tail > 0 AND mean <= 0 THEN true
            ELSE $log_rise <= log_alpha OR (tail < 0 AND $log_fall <= log_alpha)
        END, false) AS is_significant
    FROM (SELECT *, variance + abs(observed - mean) AS shifted FROM $expectations AS expectation) AS deviation
) AS tested
GROUP BY key, segment_id, tail, n_both, explanation;

-- table survivors(rules.*, weighed, thresholds)
-- A row is a rule whose itemset beats these explanations, by enough baskets to matter to the ranking.
SELECT rule.*
FROM $rules AS rule
LEFT JOIN (
    SELECT DISTINCT key
    FROM $weighed AS outcome
    JOIN $thresholds AS segment ON segment.segment_id = outcome.segment_id
    WHERE NOT is_beaten OR tail * (n_both - expected) < segment.least_excess
) AS fallen ON fallen.key = rule.key
WHERE fallen.key IS NULL;

-- table shorter_sets(rules, counts)
-- A row is a rule without one item of its antecedent, with the baskets that this shorter rule predicts for the whole.
SELECT
    rule.key, rule.segment_id, rule.tail, rule.log_alpha, rule.n_both, rule.length, rule.consequent_length,
    rule.consequent_key, rule.antecedent_key, whole.key AS shorter_key, rest.key AS rest_key,
    CAST(rule.n_antecedent AS DOUBLE) * whole.n / greatest(rest.n, 1) AS by_shorter
FROM (
    SELECT longer.*, unnest(itemset.ids) AS id
    FROM $rules AS longer
    JOIN $counts.counted AS itemset ON itemset.key = longer.antecedent_key
    WHERE longer.length - longer.consequent_length > 1 AND longer.tail > 0
) AS rule
JOIN $counts.coded.items AS dropped ON dropped.id = rule.id
JOIN $counts.counted AS whole ON whole.key = xor(rule.key, dropped.code)
JOIN $counts.counted AS rest ON rest.key = xor(rule.antecedent_key, dropped.code);

-- view shorter_by_size(shorter_sets, sets, size_moments)
-- A row is a shorter rule with its prediction made in each band of sizes, since big baskets hold the extra item more often.
SELECT
    shorter.key, shorter.segment_id, shorter.tail, shorter.log_alpha, shorter.n_both,
    coalesce(sum(antecedent.n / one.moment * whole.n / other.moment * common.moment / rest.n * all_items.moment), 0) AS by_shorter
FROM $shorter_sets AS shorter
JOIN $sets.cells AS antecedent ON antecedent.key = shorter.antecedent_key
LEFT JOIN $sets.cells AS whole ON whole.key = shorter.shorter_key AND whole.cell_id = antecedent.cell_id
LEFT JOIN $sets.cells AS rest ON rest.key = shorter.rest_key AND rest.cell_id = antecedent.cell_id
LEFT JOIN $size_moments AS all_items ON all_items.cell_id = antecedent.cell_id AND all_items.k = shorter.length
LEFT JOIN $size_moments AS other ON other.cell_id = antecedent.cell_id AND other.k = shorter.length - 1
LEFT JOIN $size_moments AS one ON one.cell_id = antecedent.cell_id AND one.k = shorter.length - shorter.consequent_length
LEFT JOIN $size_moments AS common ON common.cell_id = antecedent.cell_id AND common.k = shorter.length - shorter.consequent_length - 1
GROUP BY shorter.key, shorter.segment_id, shorter.tail, shorter.log_alpha, shorter.n_both, shorter.consequent_key, shorter.rest_key;

-- expression via(n_one, n_other, n_third, one_with, other_with, n_all)
-- The baskets that two items share if they are independent both where a third is and where it isn't.
CAST($one_with AS DOUBLE) * $other_with / greatest($n_third, 1)
    + CAST($n_one - $one_with AS DOUBLE) * ($n_other - $other_with) / greatest($n_all - $n_third, 1)

-- table third_items(rules, links, via, most)
-- A row is a pair with one of the few items that may best explain it: both of its items are tied more closely to that one.
SELECT
    pair.key, pair.segment_id, pair.tail, pair.log_alpha, pair.n_both, pair.antecedent_key, pair.consequent_key,
    one.consequent_key AS third_key, one.key AS one_key, other.key AS other_key, one.consequent AS third, $via AS by_third
FROM $rules AS pair
JOIN $links AS one ON one.antecedent_key = pair.antecedent_key
JOIN $links AS other ON other.antecedent_key = pair.consequent_key AND other.key = xor(pair.consequent_key, one.consequent_key)
WHERE pair.length = 2 AND pair.is_sized AND pair.antecedent_key < pair.consequent_key
    AND one.cross_difference > pair.cross_difference AND other.cross_difference > pair.cross_difference
QUALIFY row_number() OVER (PARTITION BY pair.key ORDER BY floor(($via) * 1e6) DESC, one.consequent ASC) <= $most;

-- view by_third_item(third_items, sets, slots, weighed, via)
-- A row is what a third item expects of a pair, in each band of sizes, if it accounts for half of the pair's excess or more.
SELECT
    sums.key, segment_id, tail, log_alpha, n_both, third, CAST('third_item' AS VARCHAR) AS explanation,
    CAST(n_both AS DOUBLE) AS observed, mean, variance, mean AS expected
FROM (
    SELECT
        key, segment_id, tail, log_alpha, n_both, third,
        sum($via) AS mean,
        sum(n_one * n_other / n_all) AS without_third,
        sum(
            one_with * other_with * (n_third - one_with) * (n_third - other_with) / pow(greatest(n_third, 1), 2) / greatest(n_third - 1, 1)
            + (n_one - one_with) * (n_other - other_with) * (n_all - n_third - n_one + one_with) * (n_all - n_third - n_other + other_with)
                / pow(greatest(n_all - n_third, 1), 2) / greatest(n_all - n_third - 1, 1)
        ) AS variance
    FROM (
        SELECT
            pair.key, pair.segment_id, pair.tail, pair.log_alpha, pair.n_both, pair.third, cell.n_baskets AS n_all,
            CAST(one.n AS DOUBLE) AS n_one, coalesce(other.n, 0) AS n_other, coalesce(between_them.n, 0) AS n_third,
            CAST(coalesce(one_link.n, 0) AS DOUBLE) AS one_with, coalesce(other_link.n, 0) AS other_with
        FROM $third_items AS pair
        JOIN $sets.cells AS one ON one.key = pair.antecedent_key
        LEFT JOIN $sets.cells AS other ON other.key = pair.consequent_key AND other.cell_id = one.cell_id
        LEFT JOIN $sets.cells AS between_them ON between_them.key = pair.third_key AND between_them.cell_id = one.cell_id
        LEFT JOIN $sets.cells AS one_link ON one_link.key = pair.one_key AND one_link.cell_id = one.cell_id
        LEFT JOIN $sets.cells AS other_link ON other_link.key = pair.other_key AND other_link.cell_id = one.cell_id
        LEFT JOIN $slots.cells AS cell ON cell.cell_id = one.cell_id
    ) AS banded
    GROUP BY key, segment_id, tail, log_alpha, n_both, third
) AS sums
JOIN (SELECT key, max(expected) AS expected FROM $weighed AS outcome GROUP BY key) AS best ON best.key = sums.key
WHERE 2 * (mean - without_third) >= n_both - best.expected;

-- table verdicts(weighed)
-- A row is an itemset with its best explanation, and with the first one that it fails to beat, if any.
--
-- A pair that a third item nearly explains is no finding. If the rest is more than chance, it still `is_link`.
SELECT
    key,
    max(CASE WHEN by_strength = 1 THEN explanation END) AS best_explanation,
    max(CASE WHEN by_strength = 1 THEN expected END) AS best_expected,
    max(CASE WHEN by_failure = 1 AND NOT is_beaten THEN explanation END) AS obstacle,
    bool_and(is_beaten OR (explanation = 'third_item' AND is_significant)) AS is_link
FROM (
    SELECT
        *,
        row_number() OVER (PARTITION BY key ORDER BY is_beaten ASC, place ASC) AS by_failure,
        row_number() OVER (PARTITION BY key ORDER BY place = 9 ASC, floor(tail * expected * 1e6 + 0.5e0) DESC, place ASC) AS by_strength
    FROM (
        SELECT
            *,
            CASE explanation
                WHEN 'shorter_rule' THEN 1 WHEN 'chance' THEN 2 WHEN 'stratum' THEN 3 WHEN 'basket_size' THEN 4
                WHEN 'one_customer' THEN 5 WHEN 'store' THEN 6 WHEN 'date' THEN 7 WHEN 'customer' THEN 8 ELSE 9
            END AS place
        FROM $weighed AS outcome
    ) AS placed
) AS ordered
GROUP BY key;

-- view with_verdict(rules.*, verdicts)
-- A row is a rule, set against its itemset's best explanation.
--
-- The lower bound is the 5% point of a gamma distribution, by Wilson and Hilferty's (1931) cube.
SELECT
    *,
    n_both - best_expected AS excess,
    least(best_expected / greatest(n_antecedent, 1), 1) AS adjusted_expected_confidence,
    CASE WHEN best_expected > 0 THEN n_both / best_expected WHEN n_both > 0 THEN CAST('Infinity' AS DOUBLE) END AS adjusted_lift,
    CASE WHEN best_expected > 0 THEN n_both * pow(1 - 1 / (9 * n_shared) - 1.6448536269514722e0 / (3 * sqrt(n_shared)), 3) / best_expected END
        AS adjusted_lift_low
FROM (
    SELECT
        rule.*, verdict.best_explanation, verdict.best_expected, verdict.obstacle, verdict.is_link,
        CAST(greatest(rule.n_both, 1) AS DOUBLE) AS n_shared
    FROM $rules AS rule
    JOIN $verdicts AS verdict ON verdict.key = rule.key
) AS judged;
