-- Pairs that are expected to meet often, and don't.

-- table held(coded, slots): Collecting baskets
-- A row is an item in a basket, once.
SELECT $slots.distinct $coded.baskets.key, id FROM $coded.lines AS line;

-- table regular_baskets(groups, baskets)
-- A row is a basket that can show a substitute, with its stratum: a known customer has another of about its size.
SELECT $baskets.key, stratum.stratum_id
FROM $groups.memberships AS basket
JOIN $groups.strata AS stratum ON stratum.group_id = basket.group_id AND stratum.octave = basket.octave
WHERE stratum.trait = 'customer' AND NOT stratum.is_pooled AND stratum.octave > 1 AND stratum.t > 1;

-- table segment_ways(regular_baskets, baskets, slots, least_share)
-- A row is a segment, and whether enough of its baskets are those of returning customers to go by them.
SELECT segment.segment_id, coalesce(regular.n, 0) >= $least_share * greatest(segment.n, 1) AS by_customer
FROM (SELECT segment_id, count(*) FILTER (WHERE size > 2) AS n FROM $slots.facts AS basket GROUP BY segment_id) AS segment
LEFT JOIN (
    SELECT segment_id, count(*) AS n FROM (SELECT $baskets.segment_id AS segment_id FROM $regular_baskets AS basket) AS placed GROUP BY segment_id
) AS regular ON regular.segment_id = segment.segment_id;

-- table singles(held, coded, segment_ways, critical_values, support_scale, is_wanted, most_sellers)
-- A row is an item with its baskets, and whether it is among the best sellers, or the best of those asked for.
--
-- Against chance, a pair can fall significantly short only if the product of its items' baskets reaches
-- `least_product`, because never meeting has the chance exp(-expected).
SELECT
    known.id, known.item, known.code, known.segment_id, known.n_baskets, single.n,
    known.code AS key, [known.id] AS ids, 1 AS length, way.by_customer,
    -(critical.log_alpha + ln(1 + support.scale * single.n * max(single.n) OVER ())) * known.n_baskets AS least_product,
    row_number() OVER (ORDER BY single.n DESC, known.id ASC) AS place,
    row_number() OVER (PARTITION BY known.segment_id, $is_wanted ORDER BY single.n DESC, known.item ASC) <= $most_sellers AS sells_well
FROM (SELECT id, count(*) AS n FROM $held AS line GROUP BY id) AS single
JOIN $coded.items AS known ON known.id = single.id
JOIN $segment_ways AS way ON way.segment_id = known.segment_id
JOIN $critical_values AS critical ON critical.length = 2
CROSS JOIN $support_scale AS support
WHERE single.n >= known.min_count;

-- table meetings(held, singles, baskets): Counting pairs
-- A row is a pair that chance makes common enough to be tested, with the baskets in which it meets, if any.
SELECT common.id AS common_id, rare.id AS rare_id, count(*) AS n
FROM (
    SELECT line.*, single.n, single.place FROM $held AS line JOIN $singles AS single ON single.id = line.id WHERE NOT by_customer
) AS rare
JOIN (
    SELECT line.*, single.n, single.place, single.least_product
    FROM $held AS line
    JOIN $singles AS single ON single.id = line.id
    WHERE CAST(single.n AS DOUBLE) * single.n >= single.least_product AND NOT by_customer
) AS common USING ($baskets.key)
WHERE common.place < rare.place AND CAST(common.n AS DOUBLE) * rare.n >= common.least_product
GROUP BY common.id, rare.id;

-- view seldom_pairs(singles, meetings)
-- A row is a pair that meets less often than chance predicts, whether or not it ever does.
SELECT common.id AS common_id, rare.id AS rare_id, coalesce(meeting.n, 0) AS n
FROM (SELECT * FROM $singles AS single WHERE CAST(n AS DOUBLE) * n >= least_product AND NOT by_customer) AS common
JOIN $singles AS rare ON rare.segment_id = common.segment_id AND rare.place > common.place
LEFT JOIN $meetings AS meeting ON meeting.common_id = common.id AND meeting.rare_id = rare.id
WHERE CAST(common.n AS DOUBLE) * rare.n >= common.least_product
    AND coalesce(meeting.n, 0) < CAST(common.n AS DOUBLE) * rare.n / common.n_baskets;

-- table seller_lines(held, singles, regular_baskets, baskets)
-- A row is a best seller in a basket, with the basket's stratum if it has one.
SELECT $baskets.key, id, place, stratum_id
FROM (SELECT line.*, single.place FROM $held AS line JOIN $singles AS single ON single.id = line.id WHERE by_customer AND sells_well) AS line
LEFT JOIN $regular_baskets AS basket USING ($baskets.key);

-- table seller_strata(seller_lines, groups)
-- A row is a best seller with its number of baskets in a stratum.
SELECT taste.*, stratum.t, stratum.size_effect
FROM (
    SELECT stratum_id, id, place, CAST(count(*) AS DOUBLE) AS n FROM $seller_lines AS line GROUP BY stratum_id, id, place
) AS taste
JOIN $groups.strata AS stratum ON stratum.stratum_id = taste.stratum_id;

-- table swapped_pairs(seller_lines, seller_strata, baskets, mean, variance): Counting pairs
-- A row is a pair that meets less often than its customers' tastes predict, by three standard deviations at least.
SELECT expected.common_id, expected.rare_id, coalesce(meeting.n, 0) AS n
FROM (
    SELECT one.id AS common_id, other.id AS rare_id, sum($mean) AS mean, sum($variance) AS variance
    FROM $seller_strata AS one
    JOIN (SELECT stratum_id, id, place, n FROM $seller_strata AS taste) AS other ON other.stratum_id = one.stratum_id
    WHERE one.place < other.place
    GROUP BY one.id, other.id
    HAVING sum($mean) > 2
) AS expected
LEFT JOIN (
    SELECT common.id AS common_id, rare.id AS rare_id, count(*) AS n, count(common.stratum_id) AS observed
    FROM $seller_lines AS common
    JOIN $seller_lines AS rare USING ($baskets.key)
    WHERE common.place < rare.place
    GROUP BY common.id, rare.id
) AS meeting ON meeting.common_id = expected.common_id AND meeting.rare_id = expected.rare_id
WHERE expected.mean - coalesce(meeting.observed, 0) > 3 * sqrt(least(expected.variance, expected.mean));

-- table pair_rules(singles, pairs)
-- A row is one of the two rules of such a pair.
SELECT
    one.segment_id,
    xor(one.code, other.code) AS key,
    one.code AS antecedent_key,
    other.code AS consequent_key,
    [pair.rare_id, pair.common_id] AS ids,
    2 AS length,
    1 AS consequent_length,
    [one.item] AS antecedent,
    [other.item] AS consequent,
    pair.n AS n_both,
    one.n AS n_antecedent,
    other.n AS n_consequent,
    one.n_baskets,
    one.by_customer
FROM (SELECT *, unnest([common_id, rare_id]) AS first_id FROM $pairs AS pair) AS pair
JOIN $singles AS one ON one.id = pair.first_id
JOIN $singles AS other ON other.id = pair.common_id + pair.rare_id - pair.first_id;

-- table itemsets(singles, pair_rules)
-- A row is an item or a pair, to be looked up in the baskets.
SELECT key, ids, length, n FROM $singles AS single
UNION ALL
SELECT key, ids, length, n_both AS n FROM $pair_rules AS rule WHERE antecedent_key < consequent_key;

-- view no_twins(singles)
-- No rows: items that are never apart are not set aside here.
SELECT segment_id, item, item AS first_twin FROM $singles AS single WHERE false;

-- view reach(singles)
-- One row: whether customers decided in every segment, and whether every item was compared.
SELECT bool_and(by_customer) AS by_customer, bool_and(sells_well OR NOT by_customer) AS took_all FROM $singles AS single;
