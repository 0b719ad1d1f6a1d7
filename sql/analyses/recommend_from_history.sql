-- `recommend` without saved rules: the baskets to serve, in the history's terms.

-- view given_basket(history, held)
-- A row is an item of the one basket that --holding gives. The last keeps the basket if no item is known.
SELECT 1 AS basket, item, false AS is_empty_basket, CAST(NULL AS VARCHAR) AS customer
FROM $history.item_rows AS known
WHERE list_contains($held, item)
UNION ALL
SELECT 1, NULL, true, CAST(NULL AS VARCHAR);

-- view retyped(lines, item, customer)
-- A row is a line in the history's types. An item that has no such value still leaves its basket.
SELECT basket, $item AS item, is_empty_basket OR item IS NOT NULL AS is_empty_basket, $customer AS customer
FROM $lines AS line;

-- view respelled(lines, spellings, folded)
-- A row is a line whose item is spelled as in the history, where that has just one spelling for it.
SELECT basket, coalesce(spelled.spelling, line.item) AS item, is_empty_basket, customer
FROM $lines AS line
LEFT JOIN (
    SELECT folded, min(item) AS spelling FROM $spellings AS typed GROUP BY folded HAVING count(DISTINCT item) = 1
) AS spelled ON spelled.folded = $folded;

-- view overlap(served, habits)
-- One row: the baskets to serve, and how many of them have an item, or a customer, that the history knows.
SELECT
    count(*) AS n_baskets,
    (SELECT count(DISTINCT basket) FROM $served.held AS line) AS n_with_item,
    count(known.customer) AS n_with_customer
FROM $served.baskets AS basket
LEFT JOIN (SELECT DISTINCT customer FROM $habits AS own) AS known ON known.customer = basket.customer;

-- view reasons(chosen)
-- A row is a reason with its number of recommendations.
SELECT reason, count(*) AS n FROM $chosen AS chosen GROUP BY reason ORDER BY n DESC, reason ASC;
