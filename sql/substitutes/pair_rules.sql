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
JOIN $singles AS other ON other.id = pair.both_ids - pair.first_id
