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
) AS common USING ($basket_key)
WHERE common.place < rare.place AND CAST(common.n AS DOUBLE) * rare.n >= common.least_product
GROUP BY common.id, rare.id
