-- What a rule's count would be if only the customer, the store or the date linked its sides.
--
-- Each of these traits puts the baskets into groups. A stratum is a group's baskets of one octave of sizes: up to
-- 2 items, up to 4, up to 8, and so on. Octave 0 stands for the whole group.

-- table periods(slots, week, month, fewest)
-- A row is a date with its period: the day, the week within its month, or the month, whichever has enough baskets.
SELECT
    cell_id, date,
    CASE WHEN per_day >= $fewest THEN CAST(date AS VARCHAR) WHEN 7 * per_day >= $fewest THEN $month || $week ELSE $month END AS period
FROM (
    SELECT cell_id, date, sum(n) OVER (PARTITION BY segment_id) / max(nth_day) OVER (PARTITION BY segment_id) AS per_day
    FROM (
        SELECT
            cell.segment_id, cell.cell_id, slot.date, CAST(count(*) AS DOUBLE) AS n,
            dense_rank() OVER (PARTITION BY cell.segment_id ORDER BY slot.date ASC) AS nth_day
        FROM $slots.baskets AS slot
        JOIN $slots.cells AS cell ON cell.cell_id = slot.cell_id
        WHERE slot.date IS NOT NULL
        GROUP BY cell.segment_id, cell.cell_id, slot.date
    ) AS days
) AS busy;

-- view traits(slots, periods, baskets, scope, known)
-- A row is a basket with its customer, its store or its period. An unknown one has an empty name.
SELECT $baskets.key, word, flag, size, cell.scope_id, trait, coalesce(name, '') AS name
FROM (
    SELECT slot.*, 'customer' AS trait, customer AS name FROM $slots.baskets AS slot WHERE $known.customer
    UNION ALL
    SELECT slot.*, 'store' AS trait, store AS name FROM $slots.baskets AS slot WHERE $known.store
    UNION ALL
    SELECT slot.*, 'date' AS trait, dated.period AS name
    FROM $slots.baskets AS slot
    LEFT JOIN $periods AS dated ON dated.cell_id = slot.cell_id AND dated.date = slot.date
    WHERE $known.date
) AS described
JOIN (SELECT cell_id, $scope AS scope_id FROM $slots.cells AS cell) AS cell ON cell.cell_id = described.cell_id;

-- table group_names(traits)
-- A row is a customer, a store or a period with its group. Those unknown or seen once share a group, the pool.
--
-- A trait that is the same for all baskets, or never the same for two, explains nothing and has no rows.
SELECT scope_id, trait, name, is_pooled, dense_rank() OVER (ORDER BY scope_id ASC, trait ASC, shared_name ASC) AS group_id
FROM (
    SELECT scope_id, trait, name, name = '' OR n = 1 AS is_pooled, CASE WHEN n = 1 THEN '' ELSE name END AS shared_name
    FROM (SELECT scope_id, trait, name, count(*) AS n FROM $traits AS basket GROUP BY scope_id, trait, name) AS seen
    QUALIFY count(*) OVER (PARTITION BY scope_id, trait) > 1 AND bool_or(name <> '' AND n > 1) OVER (PARTITION BY scope_id, trait)
) AS telling;

-- table memberships(traits, group_names, baskets): Grouping baskets
-- A row is a basket in one of its groups.
SELECT
    $baskets.key, word, flag, size, named.group_id, named.trait = 'customer' AS is_customer,
    CAST(ceil(ln(greatest(size, 2e0)) / ln(2e0) - 1e-9) AS INTEGER) AS octave
FROM $traits AS basket
JOIN $group_names AS named ON named.scope_id = basket.scope_id AND named.trait = basket.trait AND named.name = basket.name;

-- table tastes(memberships, baskets, slots): Learning what each customer buys
-- A row is a customer's stratum with three sums over its items' numbers of baskets.
SELECT stratum_id, sum(n * n) AS sum_2, sum(n * n * n) AS sum_3, sum(n * n * n * n) AS sum_4
FROM (
    SELECT group_id * 64 + octave AS stratum_id, CAST(count(*) AS DOUBLE) AS n
    FROM (
        SELECT $slots.distinct $baskets.key, item FROM $baskets.lines AS line WHERE (SELECT bool_or(is_customer) FROM $memberships AS basket)
    ) AS line
    JOIN $memberships AS basket USING ($baskets.key)
    WHERE is_customer AND octave > 1
    GROUP BY group_id * 64 + octave, item
) AS taste
GROUP BY stratum_id;

-- table strata(memberships, group_names, tastes)
-- A row is a stratum with its number of baskets `t`, and with what basket size adds to two items' covariance there.
--
-- With p an item's share of the baskets and v = p (1 - p), `size_effect` is the factor of v_a v_b that makes the
-- expected pairs add up to those that the baskets hold. It is 0 for the smallest baskets, where that would be all
-- there is to see. A store or a period has far weaker tastes than a customer, and is taken to have none.
SELECT
    stratum_id, sums.group_id, octave, known.trait, known.is_pooled, t,
    CASE WHEN octave > 1 AND sum_v * sum_v - sum_vv > 1e-9 THEN t * (size_variance - sum_v) / (sum_v * sum_v - sum_vv) ELSE 0 END AS size_effect
FROM (
    SELECT
        sized.*,
        sum_ss / t - sum_s * sum_s / t / t AS size_variance,
        sum_s / t - coalesce(sum_2, sum_s) / t / t AS sum_v,
        (coalesce(sum_2, sum_s) - (2 * coalesce(sum_3, sum_s) - coalesce(sum_4, sum_s) / t) / t) / t / t AS sum_vv
    FROM (
        SELECT
            group_id * 64 + octave AS stratum_id, group_id, octave, CAST(count(*) AS DOUBLE) AS t,
            sum(CAST(size AS DOUBLE)) AS sum_s, sum(CAST(size AS DOUBLE) * size) AS sum_ss
        FROM (SELECT group_id, size, unnest([0, octave]) AS octave FROM $memberships AS basket) AS twice
        GROUP BY group_id, octave
    ) AS sized
    LEFT JOIN $tastes AS taste ON taste.stratum_id = sized.stratum_id
) AS sums
JOIN (SELECT DISTINCT group_id, trait, is_pooled FROM $group_names AS named) AS known ON known.group_id = sums.group_id;

-- expression mean(one, other, links)
-- The baskets that two sides are expected to share in a stratum, kept within what their counts allow.
greatest(0, $one + $other - t, least($one, $other, $one * $other / t * (1 + $links * size_effect * (t - $one) * (t - $other) / t / t / t)))

-- expression variance(one, other)
-- The variance of that number: the hypergeometric one, and more where sizes vary much.
$one * $other * (t - $one) * (t - $other) / t / t * (1 / greatest(t - 1, 1) + greatest(size_effect, 0) / t / t)

-- table cuts(rules, is_sized)
-- A row is a way to cut an itemset in two, and whether its strata go by size. A pair has just one cut.
SELECT
    key, antecedent_key, consequent_key, segment_id, n_both, chance_both, tail, log_alpha, $is_sized AS is_sized,
    (length - consequent_length) * consequent_length AS n_links
FROM $rules AS rule
WHERE length > 2 OR n_antecedent < n_consequent OR (n_antecedent = n_consequent AND antecedent_key < consequent_key);

-- table set_baskets(cuts, sets, item_slots)
-- A row is an itemset or one of its sides in a basket that holds it.
SELECT held.key, held.is_sized, line.word, line.flag
FROM (
    SELECT words.*, wanted.is_sized, member.anchor
    FROM (
        SELECT DISTINCT key, is_sized
        FROM (SELECT unnest([key, antecedent_key, consequent_key]) AS key, is_sized FROM $cuts AS cut) AS named
    ) AS wanted
    JOIN $sets.members AS member ON member.key = wanted.key AND member.id = member.anchor
    JOIN $sets.words AS words ON words.key = wanted.key
) AS held
JOIN $item_slots AS line ON line.id = held.anchor AND line.word = held.word
WHERE (held.bits & line.flag) <> 0;

-- table set_strata(set_baskets, memberships): Counting within groups
-- A row is an itemset or one of its sides with its number of baskets in one stratum, where it has any.
SELECT key, is_sized, group_id * 64 + CASE WHEN is_sized THEN octave ELSE 0 END AS stratum_id, CAST(count(*) AS DOUBLE) AS n
FROM $set_baskets AS held
JOIN $memberships AS basket ON basket.word = held.word AND basket.flag = held.flag
GROUP BY 1, 2, 3;

-- table group_sums(cuts, set_strata, strata, mean, variance)
-- A row is a cut and a trait with its baskets, observed and expected, summed over the strata that can tell.
--
-- A stratum of one basket can't. `surplus` is unbiased: a stratum's own shared baskets raise its expectation by a
-- t-th of their surplus. Substitutes are told by known customers alone, and not by their smallest baskets.
SELECT
    key, consequent_key, tail, trait,
    sum(observed) AS observed, sum(mean) AS mean, sum(variance) AS variance, sum(surplus) AS surplus,
    coalesce(max(CASE WHEN NOT is_pooled THEN n END), 0) AS n_top_group,
    greatest(coalesce(max(CASE WHEN NOT is_pooled THEN tail * (observed - mean) END), 0), 0) AS top_deviation
FROM (
    SELECT
        key, consequent_key, tail, trait, is_pooled, sum(n) AS n,
        sum(tells * n) AS observed, sum(tells * mean) AS mean, sum(tells * variance) AS variance,
        sum(tells * (n - mean) * t / greatest(t - 1, 1)) AS surplus
    FROM (
        SELECT
            cut.key, cut.consequent_key, cut.tail, trait, is_pooled, t,
            CASE WHEN trait = 'customer' THEN group_id ELSE 0 END AS group_id,
            coalesce(whole.n, 0) AS n, $mean AS mean, $variance AS variance,
            CASE WHEN t = 1 OR (cut.tail < 0 AND cut.is_sized AND (is_pooled OR octave = 1)) THEN 0 ELSE 1 END AS tells
        FROM $cuts AS cut
        JOIN $set_strata AS one ON one.key = cut.antecedent_key AND one.is_sized = cut.is_sized
        LEFT JOIN $set_strata AS other ON other.key = cut.consequent_key AND other.stratum_id = one.stratum_id
        LEFT JOIN $set_strata AS whole ON whole.key = cut.key AND whole.stratum_id = one.stratum_id
        LEFT JOIN $strata AS stratum ON stratum.stratum_id = one.stratum_id
        -- Only a search for shortfalls needs the strata without `other`. A filter on that alone would undo its outer join.
        WHERE coalesce(other.n, -cut.tail * one.n) > 0
    ) AS in_stratum
    GROUP BY key, consequent_key, tail, trait, is_pooled, group_id
) AS in_group
GROUP BY key, consequent_key, tail, trait;

-- view by_groups(cuts, group_sums)
-- A row is what a trait expects of a cut.
--
-- The baskets that can't tell are taken to have the same lift as the others. The customer who adds most is no
-- evidence, and without the customer who has most of its baskets a cut must still beat chance.
SELECT
    cut.key, cut.segment_id, cut.tail, cut.log_alpha, cut.n_both, sums.trait AS explanation,
    sums.observed - CASE WHEN sums.trait = 'customer' THEN cut.tail * sums.top_deviation ELSE 0 END AS observed,
    sums.mean, sums.variance,
    CASE
        WHEN sums.surplus > 0 THEN cut.n_both * greatest(1 - sums.surplus / sums.observed, 0)
        ELSE cut.n_both - sums.surplus
    END AS expected
FROM $cuts AS cut
JOIN $group_sums AS sums ON sums.key = cut.key AND sums.consequent_key = cut.consequent_key AND sums.tail = cut.tail
UNION ALL
SELECT
    cut.key, cut.segment_id, cut.tail, cut.log_alpha, cut.n_both, 'one_customer' AS explanation,
    cut.n_both - sums.n_top_group AS observed, cut.chance_both AS mean, cut.chance_both AS variance,
    cut.chance_both AS expected
FROM $cuts AS cut
JOIN $group_sums AS sums ON sums.key = cut.key AND sums.consequent_key = cut.consequent_key AND sums.tail = cut.tail
WHERE sums.trait = 'customer' AND cut.tail > 0;
