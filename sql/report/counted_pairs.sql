-- A row is an ordered pair of the heat map's items with its four counts, over all segments.
SELECT
    one.item,
    two.item AS other,
    coalesce(met.n, 0) AS n_both,
    one.n AS n_antecedent,
    two.n AS n_consequent,
    (SELECT CAST(sum(n_baskets) AS BIGINT) FROM $segments AS segment) AS n_baskets
FROM (SELECT item, count(*) AS n FROM $held AS line GROUP BY item) AS one
JOIN (SELECT item, count(*) AS n FROM $held AS line GROUP BY item) AS two ON two.item <> one.item
LEFT JOIN (
    SELECT line.item, beside.item AS other, count(*) AS n
    FROM $held AS line
    JOIN $held AS beside USING ($basket_key)
    GROUP BY line.item, beside.item
) AS met ON met.item = one.item AND met.other = two.item
