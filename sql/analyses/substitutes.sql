-- Pairs that are expected to meet often, and don't.

-- view falling_short(rules.*, search, mean, log_p)
-- A row is a rule whose count is significantly and markedly below an expectation.
SELECT * FROM $rules AS rule
WHERE n_both < $mean AND n_both * $search.min_lift <= $mean AND $log_p <= log_alpha;

-- table held(coded): Collecting baskets
-- A row is an item in a basket, once.
SELECT DISTINCT $coded.baskets.key, id FROM $coded.lines AS line;

-- table singles(held, coded, critical_values)
-- A row is an item with its baskets. A pair can fall significantly short only if the product of its items' baskets
-- reaches `least_product`, because never meeting has the chance exp(-expected).
SELECT
    known.id, known.item, known.code, known.segment_id, known.n_baskets, single.n,
    known.code AS key, [known.id] AS ids, 1 AS length,
    -critical.log_alpha * known.n_baskets AS least_product,
    row_number() OVER (ORDER BY single.n DESC, known.id ASC) AS place
FROM (SELECT id, count(*) AS n FROM $held AS line GROUP BY id) AS single
JOIN $coded.items AS known ON known.id = single.id
JOIN $critical_values AS critical ON critical.length = 2
WHERE single.n >= known.min_count;

-- table meetings(held, singles, baskets): Counting pairs
-- A row is a pair that is expected often enough to be tested, with the baskets in which it meets, if any.
SELECT common.id AS common_id, rare.id AS rare_id, count(*) AS n
FROM (
    SELECT line.*, single.n, single.place FROM $held AS line JOIN $singles AS single ON single.id = line.id
) AS rare
JOIN (
    SELECT line.*, single.n, single.place, single.least_product
    FROM $held AS line
    JOIN $singles AS single ON single.id = line.id
    WHERE CAST(single.n AS DOUBLE) * single.n >= single.least_product
) AS common USING ($baskets.key)
WHERE common.place < rare.place AND CAST(common.n AS DOUBLE) * rare.n >= common.least_product
GROUP BY common.id, rare.id;

-- view pair_rules(singles, meetings)
-- A row is a rule between two items that are expected to meet often enough, whether or not they ever do.
SELECT
    one.segment_id,
    xor(one.code, other.code) AS key,
    one.code AS antecedent_key,
    other.code AS consequent_key,
    2 AS length,
    1 AS consequent_length,
    [one.item] AS antecedent,
    [other.item] AS consequent,
    pair.n AS n_both,
    one.n AS n_antecedent,
    other.n AS n_consequent,
    one.n_baskets
FROM (
    SELECT
        unnest([common.id, rare.id]) AS first_id, common.id + rare.id AS both_ids, coalesce(meeting.n, 0) AS n
    FROM (SELECT * FROM $singles AS single WHERE CAST(n AS DOUBLE) * n >= least_product) AS common
    JOIN $singles AS rare ON rare.segment_id = common.segment_id AND rare.place > common.place
    LEFT JOIN $meetings AS meeting ON meeting.common_id = common.id AND meeting.rare_id = rare.id
    WHERE CAST(common.n AS DOUBLE) * rare.n >= common.least_product
        AND coalesce(meeting.n, 0) < CAST(common.n AS DOUBLE) * rare.n / common.n_baskets
) AS pair
JOIN $singles AS one ON one.id = pair.first_id
JOIN $singles AS other ON other.id = pair.both_ids - pair.first_id;
