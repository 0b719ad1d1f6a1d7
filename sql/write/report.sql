-- From a table of rules to the few rows that the HTML report and its charts show.
--
-- Each rule gets a note. The strongest that nothing speaks against are the findings, and the misleading ones are
-- listed apart. Then come the rows of the page's table, of the scatter plot and of the heat map.
-- All of it runs on DuckDB, but for `held` and `counted_pairs`, which read the baskets on the job's own engine.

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
    count(DISTINCT [segment]) FILTER (is_finding) AS n_segments
FROM $rules AS rule;

-- view table_rows(rules, findings, misleading, measures, most, has_labels, segmented, blank)
-- A row is a line of the page's table: one of the first rules of its segment, or one that the page singles out.
SELECT
    array_to_string(antecedent_label, ' + ') AS antecedent,
    array_to_string(consequent_label, ' + ') AS consequent,
    CASE WHEN $has_labels THEN array_to_string(rule.antecedent, ' + ') || ' → ' || array_to_string(rule.consequent, ' + ') END
        AS ids,
    CASE WHEN $segmented THEN coalesce(CAST(segment AS VARCHAR), $blank) END AS segment,
    note,
    $measures
FROM $rules AS rule
WHERE place IN (
    (SELECT place FROM $rules ORDER BY row_number() OVER (PARTITION BY segment ORDER BY place ASC) ASC, place ASC LIMIT $most)
    UNION ALL SELECT place FROM $findings
    UNION ALL SELECT place FROM $misleading
)
ORDER BY place ASC;

-- expression short_number(number)
-- A number as text that JavaScript reads, without the digits that a page never shows.
replace(CASE WHEN abs($number) >= 100 THEN printf('%.2f', $number) ELSE printf('%.5g', $number) END, 'inf', 'Infinity');

-- view plotted(rules, findings, misleading, stride)
-- A row is a rule to plot: a finding with its number, a misleading rule, or one of those spaced evenly through the result.
SELECT rule.*, finding.number
FROM $rules AS rule
LEFT JOIN $findings AS finding USING (place)
WHERE (place - 1) % $stride = 0 OR finding.number IS NOT NULL OR place IN (SELECT place FROM $misleading)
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

-- table held(baskets, mapped): Counting pairs
-- A row is a basket with one of the heat map's items.
SELECT DISTINCT $baskets.key, item FROM $baskets.lines AS line WHERE item IN ($mapped);

-- view counted_pairs(held, baskets)
-- A row is an ordered pair of the heat map's items with its four counts, over all segments.
SELECT
    one.item,
    two.item AS other,
    coalesce(met.n, 0) AS n_both,
    one.n AS n_antecedent,
    two.n AS n_consequent,
    (SELECT CAST(sum(n_baskets) AS BIGINT) FROM $baskets.segments AS segment) AS n_baskets
FROM (SELECT item, count(*) AS n FROM $held AS line GROUP BY item) AS one
JOIN (SELECT item, count(*) AS n FROM $held AS line GROUP BY item) AS two ON two.item <> one.item
LEFT JOIN (
    SELECT line.item, beside.item AS other, count(*) AS n
    FROM $held AS line
    JOIN $held AS beside USING ($baskets.key)
    GROUP BY line.item, beside.item
) AS met ON met.item = one.item AND met.other = two.item;

-- view listed_pairs(rules, mapped)
-- A row is an ordered pair of the heat map's items that has a rule, with its counts where it is commonest.
SELECT item, other, n_both, n_antecedent, n_consequent, n_baskets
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
