-- `compare`: count the rules of either side on both, and test each difference exactly.

-- view sided_lines(lines, before, after, segment_text)
-- A row is a line of one of the two sides that are compared: 1 is before, and 2 is after.
SELECT basket, item, is_empty_basket, CASE WHEN $segment_text = $before THEN 1 ELSE 2 END AS segment
FROM $lines AS line
WHERE $segment_text IN ($before, $after);

-- table basket_sizes(slots)
-- A row is a side and a size of basket, with its number of baskets.
SELECT segment_id, size, CAST(count(*) AS DOUBLE) AS n FROM $slots.facts AS basket GROUP BY segment_id, size;

-- view allowances(basket_sizes, search, alpha)
-- A row is a length of rule with the log of the share of alpha that a rule earns for each basket that holds it.
--
-- Correcting for the compared rules alone would be invalid: a rule is more often picked when chance has put it on
-- one side. So a length's alpha is spread over every set of that many items in every basket of both sides, every way
-- to cut it, and both directions. A rule's total count says nothing of how it splits, so this weighted Bonferroni
-- bound holds, and it spends nothing on the many sets that never occur. The lengths' shares add up to 1.
SELECT
    length,
    ln($alpha / (length * (length - 1e0)) / (1 - 1e0 / $search.max_length))
    - ln(2 * least(pow(2e0, length - 1) - 1, pow(CAST(length AS DOUBLE), least($search.max_consequent, length))))
    - ln(sum(n * exp(log_sets))) AS log_allowance
FROM (
    SELECT
        length, n,
        sum(ln(CAST(size - length + 1 AS DOUBLE) / length)) OVER (PARTITION BY segment_id, size ORDER BY length ASC)
            AS log_sets
    FROM (SELECT *, unnest(generate_series(1, least(size, $search.max_length))) AS length FROM $basket_sizes AS sized) AS lengths
) AS sets
WHERE length > 1
GROUP BY length;

-- view paired(rules, columns)
-- A row is a rule of either side with its counts and measures on both.
SELECT earlier.antecedent, earlier.consequent, earlier.length, earlier.rule_id, $columns
FROM $rules AS earlier
JOIN $rules AS later ON later.antecedent = earlier.antecedent AND later.consequent = earlier.consequent
WHERE earlier.segment_id = 1 AND later.segment_id = 2;

-- table with_cells(paired, allowances)
-- A row is a rule with its critical value and the cells of its two tables.
SELECT
    rule.*,
    allowed.log_allowance + ln(CAST(n_both_before + n_both_after AS DOUBLE)) AS log_alpha,
    n_both_before AS a,
    n_antecedent_before - n_both_before AS b,
    n_consequent_before - n_both_before AS c,
    n_baskets_before - n_antecedent_before - n_consequent_before + n_both_before AS d,
    n_both_after AS e,
    n_antecedent_after - n_both_after AS f,
    n_consequent_after - n_both_after AS g,
    n_baskets_after - n_antecedent_after - n_consequent_after + n_both_after AS h
FROM $paired AS rule
JOIN $allowances AS allowed ON allowed.length = rule.length;

-- table table_pairs(compared)
-- A row is a pair of 2x2 tables whose odds ratios may differ: cells a, b, c, d before, and e, f, g, h after.
--
-- The exact test is costly, so it is spared where the log odds ratios, with a half added to each cell, are within
-- two standard errors (fewer if alpha is lax). It would need twice as many or more.
SELECT *, row_number() OVER (ORDER BY a ASC, b ASC, c ASC, d ASC, e ASC, f ASC, g ASC, h ASC) AS pair_id
FROM (
    SELECT DISTINCT a, b, c, d, e, f, g, h
    FROM $compared AS rule
    WHERE pow(
        ln((e + 0.5e0) * (h + 0.5e0) / (f + 0.5e0) / (g + 0.5e0)) - ln((a + 0.5e0) * (d + 0.5e0) / (b + 0.5e0) / (c + 0.5e0)), 2
    ) >= least(4, log_alpha / -8) * (
        1 / (a + 0.5e0) + 1 / (b + 0.5e0) + 1 / (c + 0.5e0) + 1 / (d + 0.5e0)
        + 1 / (e + 0.5e0) + 1 / (f + 0.5e0) + 1 / (g + 0.5e0) + 1 / (h + 0.5e0)
    )
) AS promising;

-- view shifts(table_pairs)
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
) AS moved;

-- table tails(table_pairs, shifts): Testing the differences
-- A row is a pair of tables with the exact one-sided p-value of their difference, and its direction.
SELECT pair.*, tail.upper_tail < tail.lower_tail AS is_stronger, least(tail.upper_tail, tail.lower_tail) AS p_value
FROM $table_pairs AS pair
JOIN (
    SELECT
        pair_id,
        sum(weight) FILTER (WHERE shift >= 0) / sum(weight) AS upper_tail,
        sum(weight) FILTER (WHERE shift <= 0) / sum(weight) AS lower_tail
    FROM (
        SELECT pair_id, shift, exp(greatest(log_weight - max(log_weight) OVER (PARTITION BY pair_id), -680)) AS weight
        FROM $shifts AS moved
    ) AS weighed
    GROUP BY pair_id
) AS tail ON tail.pair_id = pair.pair_id;

-- view one_sided_items(items, sets)
-- A row is an item of the rules that one side lacks, with the 2x2 table of having it against being on the other side.
SELECT
    lacking.item,
    lacking.segment_id = 1 AS is_new,
    sold.n AS n_both,
    sold.n AS n_antecedent,
    selling.n_baskets AS n_consequent,
    selling.n_baskets + lacking.n_baskets AS n_baskets
FROM $items AS lacking
JOIN $items AS selling ON selling.item = lacking.item AND selling.segment_id <> lacking.segment_id
JOIN (
    SELECT id, CAST(sum(bit_count(bits)) AS BIGINT) AS n FROM $sets.item_words AS held GROUP BY id
) AS sold ON sold.id = selling.id
WHERE lacking.n_rows = 0;

-- table range_changes(one_sided_items, named_items, baskets, alpha)
-- A row is a rule with the item whose absence from one side is clearest, if that absence is significant.
--
-- Alpha is divided among all items and both sides.
SELECT named.rule_id, absent.item AS unsold_item, absent.is_new, absent.fisher_p AS p_value
FROM $named_items AS named
JOIN $one_sided_items AS absent ON absent.item = named.item
WHERE named.segment_id = 1 AND absent.fisher_p * 2 * (SELECT count(DISTINCT item) FROM $baskets.item_rows AS seen) <= $alpha
QUALIFY row_number() OVER (PARTITION BY named.rule_id ORDER BY absent.fisher_p ASC NULLS LAST, absent.item ASC) = 1;

-- table changes(compared, range_changes, tails)
-- A row is a rule that changed: its odds ratio differs significantly, or one side doesn't sell one of its items.
SELECT
    rule.*,
    CASE WHEN absent.rule_id IS NOT NULL THEN 'range' WHEN tail.is_stronger THEN 'stronger' ELSE 'weaker' END AS change,
    absent.rule_id IS NOT NULL AS is_range,
    absent.unsold_item,
    absent.is_new,
    coalesce(absent.p_value, tail.p_value) AS p_value,
    abs(rule.leverage_after - rule.leverage_before) AS leverage_change
FROM $compared AS rule
LEFT JOIN $range_changes AS absent ON absent.rule_id = rule.rule_id
LEFT JOIN $tails AS tail
    ON tail.a = rule.a AND tail.b = rule.b AND tail.c = rule.c AND tail.d = rule.d
    AND tail.e = rule.e AND tail.f = rule.f AND tail.g = rule.g AND tail.h = rule.h
WHERE absent.rule_id IS NOT NULL OR ln(tail.p_value) <= rule.log_alpha;

-- table mined(rules): Making rules
-- A row is a rule that meets the thresholds on one side, with its counts there, and whether it does on both.
SELECT
    segment_id, antecedent, consequent, length, n_both, n_antecedent, n_consequent, n_baskets,
    count(*) OVER (PARTITION BY antecedent, consequent) = 2 AS is_on_both
FROM $rules AS rule;

-- view on_both_sides(rules, mined)
-- A row is a rule of either side with its counts on one. Only a rule that had to be recounted has a number.
SELECT segment_id, antecedent, consequent, length, n_both, n_antecedent, n_consequent, n_baskets, rule_id
FROM $rules AS recounted
UNION ALL
SELECT segment_id, antecedent, consequent, length, n_both, n_antecedent, n_consequent, n_baskets, CAST(NULL AS BIGINT)
FROM $mined AS rule
WHERE is_on_both;

-- view segment_values(lines, segment_text)
-- A row is a value of the --by column, as text, that has a basket.
SELECT DISTINCT $segment_text AS value
FROM (SELECT DISTINCT segment FROM $lines AS line WHERE basket IS NOT NULL AND (item IS NOT NULL OR is_empty_basket)) AS seen;

-- view size_lifts(basket_sizes)
-- A row is a side with the lift that the spread of its basket sizes alone gives to any pair of items.
SELECT segment_id, CAST(sum(n) AS DOUBLE) * sum(n * size * (size - 1)) / pow(greatest(sum(n * size), 1), 2) AS size_lift
FROM $basket_sizes AS sized
GROUP BY segment_id
ORDER BY segment_id ASC;
