-- From a table of rules to the few rows that the HTML report and its charts show.
--
-- Each rule gets a note. The strongest that nothing speaks against are the findings, and the misleading ones are
-- listed apart. Then come the rows of the page's table, of the scatter plot and of the heat map.
-- All of it runs on DuckDB, but for the steps that read the baskets, which run on the job's own engine.

-- table noted(rules.*, is_discovered, note)
-- A row is a rule of the result, with what the report says about it.
--
-- Every row of `discover` is a finding. A row of `rules` is one if nothing that the result holds speaks against it.
SELECT *, $is_discovered OR note = '' AS is_finding, round(abs(excess), 6) AS strength
FROM (
    SELECT
        * REPLACE (coalesce(excess, n_both - chance_both) AS excess),
        len(antecedent) + len(consequent) AS length,
        CASE WHEN $is_discovered AND is_misleading IS NOT TRUE THEN '' ELSE $note END AS note
    FROM $rules AS rule
) AS noted;

-- table findings(rules.*, is_discovered, most, most_segments)
-- A row is one of the strongest findings of one of the largest segments. An itemset gives at most one.
--
-- A rule that only adds items to a stronger one is mostly that one with a bystander. `discover` has ruled that out.
WITH strongest AS (
    SELECT
        *,
        list_sort(antecedent || consequent, 'ASC') AS items,
        row_number() OVER (PARTITION BY segment ORDER BY strength DESC NULLS LAST, confidence DESC, length ASC, place ASC) AS turn
    FROM $rules AS rule
    WHERE is_finding
    QUALIFY turn <= 100 * $most AND dense_rank() OVER (ORDER BY n_baskets DESC, segment ASC NULLS LAST) <= $most_segments
)
SELECT *, row_number() OVER (PARTITION BY segment ORDER BY strength DESC NULLS LAST, place ASC) AS number
FROM strongest AS rule
WHERE $is_discovered OR NOT EXISTS (
    SELECT 1 FROM strongest AS stronger
    WHERE stronger.segment IS NOT DISTINCT FROM rule.segment
        AND stronger.turn < rule.turn
        AND list_has_all(rule.items, stronger.items)
)
QUALIFY number <= $most;

-- view shared_findings(findings, rules, adjusted_percent)
-- A row is a finding with all the segments in which its items make one.
SELECT finding.*, shared.segments, $adjusted_percent AS adjusted_percent
FROM $findings AS finding
JOIN (
    SELECT items, list(DISTINCT segment ORDER BY segment ASC NULLS LAST) AS segments
    FROM (SELECT list_sort(antecedent || consequent, 'ASC') AS items, segment FROM $rules WHERE is_finding) AS rule
    WHERE items IN (SELECT items FROM $findings)
    GROUP BY items
) AS shared USING (items)
ORDER BY finding.segment ASC NULLS LAST, finding.number ASC;

-- table misleading(rules.*, most)
-- A row is one of the misleading rules that fall furthest short of chance.
SELECT *, row_number() OVER (ORDER BY strength DESC NULLS LAST, confidence DESC, length ASC, place ASC) AS turn
FROM $rules AS rule
WHERE is_misleading
QUALIFY turn <= $most;

-- view tally(rules)
-- One row: how many rules of each kind the result has.
SELECT
    count(*) AS n_rules,
    count(*) FILTER (is_finding) AS n_sound,
    count(*) FILTER (is_misleading) AS n_misleading,
    count(*) FILTER (lift < 1) AS n_negative,
    count(DISTINCT [segment]) AS n_segments
FROM $rules AS rule;

-- view segment_sizes(baskets)
-- A row is a segment that has baskets, the largest first.
SELECT named.segment, sized.n_baskets
FROM $baskets.segments AS sized
JOIN $baskets.segment_names AS named ON named.segment_id = sized.segment_id
WHERE sized.n_baskets > 0
ORDER BY sized.n_baskets DESC, sized.segment_id ASC;

-- table kept_rules(rules.*, findings, misleading, most, most_negative)
-- A row is a rule for the page's table: one of the first of its segment or of the most negative, or one that the page
-- singles out.
SELECT *
FROM $rules AS rule
WHERE place IN (
    (SELECT place FROM $rules ORDER BY row_number() OVER (PARTITION BY segment ORDER BY place ASC) ASC, place ASC LIMIT $most)
    UNION ALL (SELECT place FROM $rules WHERE lift < 1 ORDER BY lift ASC, place ASC LIMIT $most_negative)
    UNION ALL SELECT place FROM $findings
    UNION ALL SELECT place FROM $misleading
);

-- view table_rows(rules, figures, antecedent_names, consequent_names, has_labels, any_basket)
-- A row is a line of the page's table.
SELECT
    CASE WHEN len(rule.antecedent) = 0 THEN $any_basket ELSE array_to_string(rule.$antecedent_names, ' + ') END AS antecedent,
    array_to_string(rule.$consequent_names, ' + ') AS consequent,
    CASE WHEN $has_labels THEN array_to_string(rule.antecedent || rule.consequent, ', ') END AS ids,
    $figures
FROM $rules AS rule
ORDER BY place ASC;

-- view plotted(rules, findings, misleading, stride, most_panels)
-- A row is a rule to plot: a finding with its number, a misleading rule, or one of those spaced evenly through the result.
-- Each of the largest segments has a panel.
SELECT rule.*, finding.number, dense_rank() OVER (ORDER BY rule.segment ASC NULLS LAST) AS panel
FROM $rules AS rule
LEFT JOIN $findings AS finding USING (place)
WHERE (place - 1) % $stride = 0 OR finding.number IS NOT NULL OR place IN (SELECT place FROM $misleading)
QUALIFY dense_rank() OVER (ORDER BY rule.n_baskets DESC, rule.segment ASC NULLS LAST) <= $most_panels
ORDER BY rule.is_misleading ASC, finding.number DESC NULLS FIRST, place ASC;

-- view leading_items(rules, findings, most)
-- A row is one of the first items that the findings name, or after those the other rules.
SELECT item, min(name) AS name
FROM (
    SELECT
        unnest(antecedent || consequent) AS item,
        unnest(antecedent_label || consequent_label) AS name,
        (tier, -strength, place) AS precedence
    FROM (
        SELECT *, 1 AS tier FROM $findings
        UNION ALL BY NAME
        (SELECT *, 2 AS tier FROM $rules ORDER BY strength DESC NULLS LAST, place ASC LIMIT 1000)
    ) AS rule
) AS member
-- The items go back into a query, and SQL text can't carry a NUL.
WHERE NOT contains(CAST(item AS VARCHAR), chr(0))
GROUP BY item
ORDER BY min(precedence) ASC, item ASC
LIMIT $most;

-- table held(baskets, slots, mapped): Counting pairs
-- A row is a basket with one of the heat map's items, and with its cell of baskets of about one size.
SELECT $baskets.key, slot.cell_id, line.item
FROM (SELECT $slots.distinct $baskets.key, item FROM $baskets.lines AS line WHERE item IN ($mapped)) AS line
JOIN $slots.baskets AS slot USING ($baskets.key);

-- shared item_cells(held)
-- A row is one of those items with its baskets in one cell, and in all.
SELECT item, cell_id, count(*) AS n, sum(count(*)) OVER (PARTITION BY item) AS total FROM $held AS line GROUP BY item, cell_id;

-- view counted_pairs(held, item_cells, size_moments, baskets)
-- A row is an ordered pair of the heat map's items with its baskets, and those that chance or basket size would give it.
--
-- Whichever comes nearer is the one to beat. By size alone, the items of two unrelated kits would avoid each other.
SELECT
    pair.item, pair.other, coalesce(met.n, 0) AS n_both, true AS is_adjusted,
    CASE WHEN pow(coalesce(met.n, 0), 2) > by_chance * by_size THEN greatest(by_chance, by_size) ELSE least(by_chance, by_size) END
        AS expected
FROM (
    SELECT
        one.item, two.item AS other,
        CAST(max(one.total) AS DOUBLE) * max(two.total) / (SELECT sum(n_baskets) FROM $baskets.segments AS segment) AS by_chance,
        sum(one.n / first_moment.moment * two.n / first_moment.moment * second_moment.moment) AS by_size
    FROM $item_cells AS one
    JOIN $item_cells AS two ON two.cell_id = one.cell_id AND two.item <> one.item
    JOIN $size_moments AS first_moment ON first_moment.cell_id = one.cell_id AND first_moment.k = 1
    JOIN $size_moments AS second_moment ON second_moment.cell_id = one.cell_id AND second_moment.k = 2
    GROUP BY one.item, two.item
) AS pair
LEFT JOIN (
    SELECT line.item, beside.item AS other, count(*) AS n
    FROM $held AS line
    JOIN $held AS beside USING ($baskets.key)
    GROUP BY line.item, beside.item
) AS met ON met.item = pair.item AND met.other = pair.other;

-- view listed_pairs(rules, mapped)
-- A row is an ordered pair of the heat map's items that has a rule, with its figures where it is commonest.
SELECT
    item, other, n_both,
    coalesce(n_both / nullif(adjusted_lift, 0), chance_both) AS expected,
    adjusted_lift IS NOT NULL AS is_adjusted
FROM (
    SELECT
        *,
        unnest(antecedent || consequent) AS item,
        unnest(consequent || antecedent) AS other
    FROM $rules AS rule
    WHERE length = 2
) AS pair
WHERE item IN ($mapped) AND other IN ($mapped)
QUALIFY row_number() OVER (PARTITION BY item, other ORDER BY n_both DESC, place ASC) = 1;

-- view telling_pairs(pairs, fewest)
-- A row is a pair with enough baskets, seen or expected, for its lift to mean something.
SELECT *, n_both / expected AS lift FROM $pairs AS pair WHERE expected > 0 AND greatest(n_both, expected) >= $fewest;

-- view change_tally(changes)
-- A row is a kind of change with its number of rows.
SELECT change, count(*) AS n FROM $changes AS changed GROUP BY change;

-- view first_changes(changes, kinds, most)
-- A row is one of the first changes of these kinds.
SELECT * FROM $changes AS changed WHERE change IN ($kinds) ORDER BY place ASC LIMIT $most;
