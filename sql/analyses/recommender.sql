-- Learn from past baskets what goes together, who buys what, and what sells; and rank items by all three.

-- table shoppers(baskets)
-- A row is a basket with its customer, if it has one.
SELECT basket, min(CAST(customer AS VARCHAR)) AS customer FROM $baskets.counted_lines AS line GROUP BY basket;

-- table purchases(baskets): Reading the history
-- A row is an item of a basket, once.
SELECT DISTINCT basket, item FROM $baskets.lines AS line;

-- table floor(purchases, shoppers)
-- One row: the fewest baskets that make a pair. It grows with the data, so that the number of pairs grows slowly.
SELECT
    0 AS segment_id,
    (SELECT count(*) FROM $shoppers AS shopper) AS n_baskets,
    CAST(greatest(2, ceil(sqrt(CAST(count(*) AS DOUBLE)) / 100)) AS BIGINT) AS min_count
FROM $purchases AS line;

-- table stock(purchases, is_allowed)
-- A row is an item with its baskets. Ids start at 1 with the bestseller, and those that may not be offered come last.
SELECT *, CAST(row_number() OVER (ORDER BY may_offer DESC, n DESC, item ASC) AS INTEGER) AS id
FROM (SELECT item, count(*) AS n, $is_allowed AS may_offer FROM $purchases AS line GROUP BY item) AS sold;

-- table by_id(purchases, stock)
-- A row is a line of a known item, with its id as the item.
SELECT line.basket, known.id AS item, false AS is_empty_basket
FROM $purchases AS line
JOIN $stock AS known ON known.item = line.item;

-- table partners(rules, stock, doubt, most): Choosing rules
-- A row is one of an item's best pair rules, as an offer. The lower its place, the better.
SELECT
    segment_id, antecedent, antecedent_id, item, n_both, confidence, lift, pull,
    CAST(row_number() OVER (ORDER BY pull DESC, item ASC, antecedent_id ASC) AS INTEGER) AS place
FROM (
    SELECT *, row_number() OVER (PARTITION BY antecedent_id ORDER BY n_both DESC, item ASC) AS turn
    FROM (
        SELECT
            segment_id, antecedent, antecedent[1] AS antecedent_id, consequent[1] AS item, n_both, confidence, lift,
            CAST(n_both AS DOUBLE) / (n_antecedent + $doubt) AS pull
        FROM $rules AS rule
        WHERE cross_difference > 0
    ) AS pair
    WHERE item IN (SELECT id FROM $stock AS known WHERE may_offer)
) AS ranked
WHERE turn <= $most;

-- table habits(lines, shoppers, stock, doubt, most): Counting each customer's purchases
-- A row is one of the items that a customer bought most often.
SELECT bought.customer, bought.item, bought.turn, bought.n_bought, CAST(bought.n_bought AS DOUBLE) / (trips.n + $doubt) AS habit
FROM (
    SELECT
        shopper.customer, line.item, count(*) AS n_bought,
        row_number() OVER (PARTITION BY shopper.customer ORDER BY count(*) DESC, line.item ASC) AS turn
    FROM $lines AS line
    JOIN $shoppers AS shopper ON shopper.basket = line.basket
    WHERE shopper.customer IS NOT NULL AND line.item IN (SELECT id FROM $stock AS known WHERE may_offer)
    GROUP BY shopper.customer, line.item
) AS bought
JOIN (SELECT customer, count(*) AS n FROM $shoppers AS shopper GROUP BY customer) AS trips ON trips.customer = bought.customer
WHERE bought.turn <= $most;

-- table served(shoppers, held, top)
-- A row is a basket to serve. Among the first `reach` items of any list, it lacks as many as it needs.
SELECT shopper.basket, shopper.customer, $top + coalesce(sized.n, 0) AS reach
FROM $shoppers AS shopper
LEFT JOIN (SELECT basket, count(*) AS n FROM $held AS line GROUP BY basket) AS sized ON sized.basket = shopper.basket;

-- view candidates(matched, served, held, partners, habits)
-- A row is a reason to offer an item to a basket: a rule's place, a habit, or both.
--
-- The best sum is among the best rules, the strongest habits, and the items that have both.
SELECT chosen.basket, offer.item, offer.place, offer.pull, CAST(NULL AS BIGINT) AS n_bought, 0e0 AS habit
FROM $matched AS chosen
JOIN $partners AS offer ON offer.place = chosen.place
UNION ALL
SELECT basket.basket, own.item, CAST(NULL AS INTEGER), 0e0, own.n_bought, own.habit
FROM $served AS basket
JOIN $habits AS own ON own.customer = basket.customer AND own.turn <= basket.reach
UNION ALL
SELECT basket.basket, own.item, offer.place, offer.pull, own.n_bought, own.habit
FROM $held AS line
JOIN $served AS basket ON basket.basket = line.basket
JOIN $partners AS offer ON offer.antecedent_id = line.item
JOIN $habits AS own ON own.customer = basket.customer AND own.item = offer.item;

-- table scored(candidates, held, top): Ranking items
-- A row is one of the best items that a basket lacks, by its best rule plus its customer's habit.
SELECT *
FROM (
    SELECT *, row_number() OVER (PARTITION BY basket ORDER BY pull + habit DESC, item ASC) AS rank
    FROM (
        SELECT basket, item, min(place) AS place, max(pull) AS pull, max(n_bought) AS n_bought, max(habit) AS habit
        FROM $candidates AS candidate
        GROUP BY basket, item
    ) AS best
    WHERE NOT EXISTS (SELECT 1 FROM $held AS line WHERE line.basket = best.basket AND line.item = best.item)
) AS numbered
WHERE rank <= $top;

-- view bestsellers(served, held, scored, stock, top)
-- A row is a bestseller that fills a basket's list.
SELECT basket, item, rank
FROM (
    SELECT basket, item, n_scored + row_number() OVER (PARTITION BY basket ORDER BY item ASC) AS rank
    FROM (
        SELECT
            basket.basket, coalesce(listed.n, 0) AS n_scored,
            unnest(generate_series(1, CAST(least(basket.reach, offered.n) AS INTEGER))) AS item
        FROM $served AS basket
        CROSS JOIN (SELECT count(*) AS n FROM $stock AS known WHERE may_offer) AS offered
        LEFT JOIN (SELECT basket, count(*) AS n FROM $scored AS chosen GROUP BY basket) AS listed ON listed.basket = basket.basket
        WHERE coalesce(listed.n, 0) < $top AND offered.n > 0
    ) AS filler
    WHERE NOT EXISTS (SELECT 1 FROM $held AS line WHERE line.basket = filler.basket AND line.item = filler.item)
        AND NOT EXISTS (SELECT 1 FROM $scored AS chosen WHERE chosen.basket = filler.basket AND chosen.item = filler.item)
) AS numbered
WHERE rank <= $top;

-- table filled(scored, bestsellers): Adding bestsellers
-- A row is a recommendation, by ids.
SELECT
    basket, item, rank, place, coalesce(n_bought, 0) AS n_bought, pull + habit AS score,
    CASE WHEN pull >= habit THEN 'bought together' ELSE 'bought before' END AS reason
FROM $scored AS chosen
UNION ALL
SELECT basket, CAST(item AS INTEGER), rank, CAST(NULL AS INTEGER), 0, 0e0, 'bestseller' FROM $bestsellers AS filler;

-- view recommendations(filled, partners, stock)
-- A row is an item recommended to a basket, with its reason and any rule behind it.
SELECT
    chosen.basket, known.item, chosen.rank, chosen.reason, chosen.score, chosen.n_bought,
    list_filter([trigger_item.item], lambda one: one IS NOT NULL) AS antecedent, [known.item] AS consequent,
    offer.n_both, offer.confidence, offer.lift, known.label AS item_label,
    list_filter([trigger_item.label], lambda one: one IS NOT NULL) AS antecedent_label, [known.label] AS consequent_label
FROM $filled AS chosen
JOIN $stock AS known ON known.id = chosen.item
LEFT JOIN $partners AS offer ON offer.place = chosen.place
LEFT JOIN $stock AS trigger_item ON trigger_item.id = offer.antecedent_id;

-- table labelled_stock(stock, labels)
-- A row is an item with its name. An item with no name keeps its id.
SELECT known.id, known.item, coalesce(CAST(named.label AS VARCHAR), CAST(known.item AS VARCHAR)) AS label
FROM $stock AS known
LEFT JOIN $labels AS named ON named.item = known.item;
