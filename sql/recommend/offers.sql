-- A row is an offer: one item of a rule's consequent. The lower its place, the better the offer.
SELECT
    *,
    CAST(row_number() OVER (ORDER BY $order) AS INTEGER) AS place,
    CAST(dense_rank() OVER (ORDER BY segment_id ASC, antecedent ASC) AS INTEGER) AS antecedent_id
FROM (
    SELECT $columns, array_length(antecedent) AS length, unnest(consequent) AS item FROM $usable_rules AS rule
) AS result
WHERE $is_allowed
