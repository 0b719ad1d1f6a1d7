-- `explain`: weigh one rule as `discover` would, and put the outcome in words.

-- table asked(antecedent, consequent)
-- One row: the rule to explain, with each side sorted and no item twice.
SELECT
    (SELECT list(item ORDER BY item ASC) FROM (SELECT DISTINCT item FROM (SELECT unnest($antecedent) AS item) AS typed) AS side)
        AS antecedent,
    (SELECT list(item ORDER BY item ASC) FROM (SELECT DISTINCT item FROM (SELECT unnest($consequent) AS item) AS typed) AS side)
        AS consequent;

-- expression is_a_rule(asked)
-- Whether both sides of the rule to explain have items, and share none.
coalesce((
    SELECT array_length(antecedent) > 0 AND array_length(consequent) > 0
        AND array_length(list_filter(antecedent, lambda one: list_contains(consequent, one))) = 0
    FROM $asked AS rule
), false)

-- view from_counts(asked, alpha, n_both, n_antecedent, n_consequent, n_baskets)
-- One row: a rule known by its four counts. Nothing was searched, so each direction gets half of alpha.
SELECT
    antecedent, consequent,
    CAST($n_both AS BIGINT) AS n_both,
    CAST($n_antecedent AS BIGINT) AS n_antecedent,
    CAST($n_consequent AS BIGINT) AS n_consequent,
    CAST($n_baskets AS BIGINT) AS n_baskets,
    ln(CAST($alpha AS DOUBLE) / 2) AS log_alpha,
    CAST(NULL AS VARCHAR) AS obstacle,
    CAST(NULL AS VARCHAR) AS best_explanation,
    CAST(NULL AS DOUBLE) AS adjusted_expected_confidence,
    false AS is_swapped,
    antecedent AS third
FROM $asked AS rule;

-- expression no_size_view()
-- The sentence of a verdict that says what four counts leave open.
CASE WHEN assessment IN ('real', 'avoiding')
    THEN ' Counts alone can''t show whether basket size is behind it: explain the baskets to rule that out.'
    ELSE ''
END

-- table likely_third_items(asked, baskets, via, most)
-- A row is an item that may explain a pair, by its lines and by the baskets that it shares with each side.
SELECT item
FROM (
    SELECT
        line.item,
        count(DISTINCT CASE WHEN has_one THEN line.basket END) AS one_with,
        count(DISTINCT CASE WHEN has_other THEN line.basket END) AS other_with
    FROM $baskets.lines AS line
    JOIN (
        SELECT basket, bool_or(item = antecedent[1]) AS has_one, bool_or(item = consequent[1]) AS has_other
        FROM $baskets.lines AS line
        CROSS JOIN $asked AS rule
        WHERE array_length(antecedent) + array_length(consequent) = 2 AND (item = antecedent[1] OR item = consequent[1])
        GROUP BY basket
    ) AS holding ON holding.basket = line.basket
    GROUP BY line.item
) AS beside
JOIN (SELECT item, n_rows AS n_third FROM $baskets.item_rows AS seen) AS third USING (item)
CROSS JOIN (
    SELECT
        antecedent, consequent,
        (SELECT max(n_rows) FROM $baskets.item_rows AS seen JOIN $asked AS rule ON seen.item = rule.antecedent[1]) AS n_one,
        (SELECT max(n_rows) FROM $baskets.item_rows AS seen JOIN $asked AS rule ON seen.item = rule.consequent[1]) AS n_other,
        (SELECT max(n_baskets) FROM $baskets.segments AS segment) AS n_all
    FROM $asked AS rule
) AS pair
WHERE item <> antecedent[1] AND item <> consequent[1]
ORDER BY floor(($via) * 1e6) DESC, item ASC
LIMIT $most;

-- view cuts(asked, third_items)
-- A row is the rule to explain; another rule of its items with a one-item consequent; or a side's link to a third item.
SELECT 0 AS segment_id, antecedent, consequent, true AS is_asked, true AS is_cut FROM $asked AS rule
UNION ALL
SELECT 0 AS segment_id, list_filter(items, lambda one: one <> item) AS antecedent, [item] AS consequent, false AS is_asked, true AS is_cut
FROM (
    SELECT consequent, list_concat(antecedent, consequent) AS items, unnest(list_concat(antecedent, consequent)) AS item
    FROM $asked AS rule
) AS member
WHERE array_length(consequent) > 1 OR NOT list_contains(consequent, item)
UNION ALL
SELECT 0 AS segment_id, [side.item] AS antecedent, [third.item] AS consequent, false AS is_asked, false AS is_cut
FROM (SELECT unnest(list_concat(antecedent, consequent)) AS item FROM $asked AS rule) AS side
CROSS JOIN $third_items AS third;

-- view own_cuts(rules.*)
-- A row is a cut that is weighed, with the direction of the rule to explain. A long negative rule stands alone.
SELECT rule.*, asked.asked_tail
FROM $rules AS rule
CROSS JOIN (SELECT CASE WHEN cross_difference < 0 THEN -1 ELSE 1 END AS asked_tail FROM $rules AS other WHERE is_asked) AS asked
WHERE is_cut AND (is_asked OR asked_tail > 0 OR length = 2);

-- expression size_view(n_both, by_chance, by_size)
-- The sentence of a verdict that sets the count beside what basket size predicts.
CASE WHEN assessment = 'untestable' THEN '' ELSE
    ' Shared baskets: ' || $n_both || ', where chance would give ' || $by_chance || ' and basket size alone ' || $by_size
    || CASE WHEN cross_difference <= 0 AND n_both > expected_by_size THEN '; a rule worth acting on must beat both.' ELSE '.' END
END

-- table with_reasons(rules.*, swaps, third_items)
-- One row: the rule, whether the same customers buy its sides on different trips, and the third item that explains most.
SELECT
    rule.*,
    (SELECT count(*) > 0 FROM $swaps AS outcome WHERE is_beaten) AS is_swapped,
    coalesce(best.third, rule.antecedent[1:0]) AS third
FROM $rules AS rule
LEFT JOIN (SELECT key, third FROM $third_items AS tried ORDER BY expected DESC, third ASC LIMIT 1) AS best ON best.key = rule.key
WHERE is_asked;

-- table assessed(rules, deviate, min_lift, is_reversed, antecedent_names, consequent_names, third_names)
-- One row: the rule with its critical value, the names of its sides, and its assessment in a word.
SELECT
    rule.*,
    deviate.absolute_z * deviate.absolute_z AS critical_value,
    array_to_string(CAST(rule.$antecedent_names AS VARCHAR[]), ' and ') AS antecedent_name,
    array_to_string(CAST(rule.$consequent_names AS VARCHAR[]), ' and ') AS consequent_name,
    array_to_string(CAST(rule.$third_names AS VARCHAR[]), ' and ') AS third_name,
    CASE
        WHEN margin_product = 0 THEN 'untestable'
        WHEN $is_reversed THEN 'reversed'
        WHEN is_misleading THEN 'misleading'
        WHEN is_swapped THEN 'avoiding'
        WHEN NOT significant THEN 'chance'
        WHEN is_near_one THEN 'weak'
        WHEN obstacle IS NOT NULL THEN obstacle
        WHEN cross_difference < 0 THEN 'avoiding'
        ELSE 'real'
    END AS assessment
FROM (SELECT *, lift < $min_lift AND lift * $min_lift > 1 AS is_near_one FROM $rules AS counts) AS rule
CROSS JOIN $deviate AS deviate;

-- view verdict(assessed, size_view, search_note, columns, stratum_name, shares)
-- One row: the rule with its 2x2 table, observed and expected, and the verdict in plain words.
SELECT
    $columns,
    [[n_both, n_antecedent_only], [n_consequent_only, n_neither]] AS observed,
    [[chance_both, chance_antecedent_only], [chance_consequent_only, chance_neither]] AS expected,
    critical_value,
    assessment,
    CASE assessment
        WHEN 'untestable' THEN 'Nothing can be said: ' || CASE
            WHEN n_antecedent = 0 THEN 'no basket holds ' || antecedent_name
            WHEN n_consequent = 0 THEN 'no basket holds ' || consequent_name
            WHEN n_antecedent = n_baskets THEN 'every basket holds ' || antecedent_name
            ELSE 'every basket holds ' || consequent_name
        END || ', so there is nothing to compare with.'
        WHEN 'reversed' THEN 'The overall figures mislead (Simpson''s paradox). ' || shares
            || ' Yet among baskets of the same ' || $stratum_name || ', buying ' || antecedent_name || ' makes '
            || consequent_name || CASE WHEN cross_difference > 0 THEN ' less' ELSE ' more' END
            || ' likely on balance. The overall link comes from mixing groups that shop differently.'
            || CASE WHEN significant THEN '' ELSE ' It could also be chance.' END
        WHEN 'misleading' THEN 'The rule looks strong but is misleading. ' || shares || ' So buying ' || antecedent_name
            || ' makes ' || consequent_name || ' less likely, not more: the confidence is high only because '
            || consequent_name || ' is popular anyway.'
            || CASE WHEN significant THEN '' ELSE ' The gap itself could be chance.' END
        WHEN 'chance' THEN CASE
            WHEN cross_difference = 0 THEN 'There is no link. ' || shares || ' That is just what chance gives.'
            WHEN is_near_one THEN 'There is no clear link. ' || shares || ' A gap that small could be chance.'
            ELSE 'This could be chance. ' || shares || ' There are too few baskets behind that gap to rely on it'
                || $search_note || '.'
        END
        WHEN 'weak' THEN 'The two are practically independent. ' || shares
            || ' The gap is more than chance, but too small to act on.'
        WHEN 'stratum' THEN 'The ' || $stratum_name || ' can explain this. ' || shares || ' Among baskets of the same '
            || $stratum_name || ', too little of that gap is left to rely on.'
        WHEN 'basket_size' THEN 'Basket size can explain this. ' || shares || CASE
            WHEN cross_difference > 0 THEN ' But big baskets hold more of everything'
            ELSE ' But small baskets have little room for both'
        END || ', and allowing for that leaves too little to rely on.'
        WHEN 'one_customer' THEN 'One customer''s habit can explain this. ' || shares
            || ' Without the customer who buys them most, too little is left to rely on.'
        WHEN 'store' THEN 'The store can explain this. ' || shares
            || ' But within each store, too little of that gap is left to rely on.'
        WHEN 'date' THEN 'The date can explain this. ' || shares
            || ' But among baskets of about the same date, too little of that gap is left to rely on.'
        WHEN 'customer' THEN 'Customers'' tastes can explain this. ' || shares
            || ' But the same customers buy both anyway, and not clearly more often on the same trip than on different ones.'
        WHEN 'third_item' THEN 'A third item can explain this. ' || shares || ' But both go with ' || third_name
            || ', and allowing for that leaves too little to rely on.'
        WHEN 'shorter_rule' THEN 'A shorter rule can explain this. ' || shares
            || ' But not every item clearly adds something: try the rule with one item fewer.'
        WHEN 'avoiding' THEN CASE
            WHEN is_swapped THEN 'One may stand in for the other. ' || shares
                || ' The same customers buy both, but clearly less often on the same trip than on different ones.'
            ELSE 'The two are seldom together. ' || shares || ' That is less than chance explains, though different people may buy them.'
        END
        ELSE 'The link is real. ' || shares || ' Buying ' || antecedent_name || ' makes ' || consequent_name
            || ' more likely, by more than chance explains.'
    END || $size_view AS verdict
FROM (
    SELECT *, $shares AS shares
    FROM $assessed AS rule
) AS worded;

-- view first_guess(alpha)
-- One row: a normal deviate that lies beyond the one whose two-sided tail is alpha.
SELECT sqrt(-2 * ln(CAST($alpha AS DOUBLE))) AS absolute_z;

-- shared next_guess(deviate, alpha)
-- One row: a nearer guess, by Newton's method on the log of the tail. That is concave, so no step overshoots.
SELECT absolute_z + 1.2533141373155003e0 * scaled_normal_tail
    * (ln(scaled_normal_tail) - absolute_z * absolute_z / 2 - ln(CAST($alpha AS DOUBLE))) AS absolute_z
FROM $deviate AS guess;
