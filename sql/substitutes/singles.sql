-- A row is an item with its baskets. A pair can fall significantly short only if the product of its items' baskets
-- reaches `least_product`, because never meeting has the chance exp(-expected).
SELECT
    known.id, known.item, known.code, known.segment_id, known.n_baskets, single.n,
    known.code AS key, [known.id] AS ids, 1 AS length,
    -critical.log_alpha * known.n_baskets AS least_product,
    row_number() OVER (ORDER BY single.n DESC, known.id ASC) AS place
FROM (SELECT id, count(*) AS n FROM $held AS line GROUP BY id) AS single
JOIN $items AS known ON known.id = single.id
JOIN $critical_values AS critical ON critical.length = 2
WHERE single.n >= known.min_count
