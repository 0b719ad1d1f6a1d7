-- Try a recommender on baskets that it didn't learn from, with one item of each hidden.

-- table held_out(history, how_many)
-- A row is one of the latest baskets. MD5 stands in for a draw that is the same on every engine.
SELECT basket
FROM $history.lines AS line
GROUP BY basket
ORDER BY max(date) DESC NULLS LAST, md5(CAST(basket AS VARCHAR)) ASC
LIMIT $how_many;

-- view earlier_lines(history, held_out)
-- A row is a line to learn from.
SELECT * FROM $history.all_lines AS line WHERE NOT EXISTS (SELECT 1 FROM $held_out AS later WHERE later.basket = line.basket);

-- table test_lines(history, held_out)
-- A row is an item of a held-out basket that has two or more. One of them is hidden.
SELECT
    *,
    false AS is_empty_basket,
    row_number() OVER (PARTITION BY basket ORDER BY md5(CAST(basket AS VARCHAR) || '/' || CAST(item AS VARCHAR)) ASC) = 1 AS is_hidden
FROM (
    SELECT basket, item, min(min(CAST(customer AS VARCHAR))) OVER (PARTITION BY basket) AS customer, count(*) OVER (PARTITION BY basket) AS size
    FROM $history.lines AS line
    WHERE basket IN (SELECT basket FROM $held_out AS later)
    GROUP BY basket, item
) AS sized
WHERE size > 1;

-- view hits(hidden, stock, served, top)
-- One row: the baskets tested, and those whose hidden item is among the recommendations, or the bestsellers that they lack.
SELECT
    count(*) AS n_tested,
    count(ours.item) AS n_hits,
    count(*) FILTER (WHERE known.may_offer AND known.id - coalesce(ahead.n, 0) <= $top) AS n_bestseller_hits
FROM $hidden AS hidden
LEFT JOIN $stock AS known ON known.item = hidden.item
LEFT JOIN $served.chosen AS ours ON ours.basket = hidden.basket AND ours.item = known.id
LEFT JOIN (
    SELECT line.basket, count(*) AS n
    FROM $served.held AS line
    JOIN $hidden AS sought ON sought.basket = line.basket
    JOIN $stock AS placed ON placed.item = sought.item
    WHERE line.item < placed.id
    GROUP BY line.basket
) AS ahead ON ahead.basket = hidden.basket;

-- view any_date(history)
-- A row, if some basket has a date.
SELECT 1 AS one FROM $history.lines AS line WHERE date IS NOT NULL LIMIT 1;
