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

-- table stock(purchases, floor, is_allowed)
-- A row is an item with its share of baskets. Ids start at 1 with the bestseller, and excluded items come last.
SELECT
    item, may_offer, CAST(n AS DOUBLE) / total.n_baskets AS share,
    CAST(row_number() OVER (ORDER BY may_offer DESC, n DESC, item ASC) AS INTEGER) AS id
FROM (SELECT item, count(*) AS n, $is_allowed AS may_offer FROM $purchases AS line GROUP BY item) AS sold
CROSS JOIN $floor AS total;

-- table by_id(purchases, stock)
-- A row is a line of a known item, with its id as the item.
SELECT line.basket, known.id AS item, false AS is_empty_basket
FROM $purchases AS line
JOIN $stock AS known ON known.item = line.item;

-- table partners(rules, stock, doubt, most): Choosing rules
-- A row is one of an item's best pair rules that beat their consequent's share. The lower its place, the better.
SELECT
    segment_id, [antecedent_id] AS antecedent, antecedent_id, item, n_both, confidence, lift, pull,
    CAST(row_number() OVER (ORDER BY pull DESC, item ASC, antecedent_id ASC) AS INTEGER) AS place
FROM (
    SELECT pair.*, row_number() OVER (PARTITION BY antecedent_id ORDER BY n_both DESC, pair.item ASC) AS turn
    FROM (
        SELECT
            segment_id, antecedent[1] AS antecedent_id, consequent[1] AS item, n_both, confidence, lift,
            CAST(n_both AS DOUBLE) / (n_antecedent + $doubt) AS pull
        FROM $rules AS rule
    ) AS pair
    JOIN $stock AS known ON known.id = pair.item
    WHERE known.may_offer AND pair.pull > known.share
) AS ranked
WHERE turn <= $most;

-- table own_purchases(lines, shoppers): Counting each customer's purchases
-- A row is a customer and an item, with the baskets of theirs that hold it, and all of their baskets.
SELECT bought.customer, bought.item, bought.n_bought, trips.n_trips
FROM (
    SELECT shopper.customer, line.item, count(*) AS n_bought
    FROM $lines AS line
    JOIN $shoppers AS shopper ON shopper.basket = line.basket
    WHERE shopper.customer IS NOT NULL
    GROUP BY shopper.customer, line.item
) AS bought
JOIN (SELECT customer, count(*) AS n_trips FROM $shoppers AS shopper GROUP BY customer) AS trips ON trips.customer = bought.customer;

-- table habit_doubt(own_purchases, shoppers, stock)
-- One row: the baskets to add to a customer's own, which are many where customers seldom repeat themselves.
--
-- That is half the inverse of the correlation between two baskets of one customer, from the items that they share.
SELECT greatest(2, ceil(0.5e0 / greatest(coalesce((repeats.n / nullif(regulars.n, 0) - chance.n) / nullif(chance.spread, 0), 0), 1e-4) - 1e-6)) AS n_baskets
FROM (
    SELECT sum(CAST(n_bought AS DOUBLE) * (n_bought - 1) / greatest(n_trips - 1, 1)) AS n FROM $own_purchases AS bought
) AS repeats
CROSS JOIN (
    SELECT CAST(sum(n) AS DOUBLE) AS n
    FROM (SELECT count(*) AS n FROM $shoppers AS shopper WHERE customer IS NOT NULL GROUP BY customer) AS trips
    WHERE n > 1
) AS regulars
CROSS JOIN (SELECT sum(share * share) AS n, sum(share * (1 - share)) AS spread FROM $stock AS known) AS chance;

-- table habits(own_purchases, habit_doubt, stock, most)
-- A row is one of the items that a customer is likeliest to buy again.
SELECT *
FROM (
    SELECT customer, item, n_bought, habit, row_number() OVER (PARTITION BY customer ORDER BY share + habit DESC, item ASC) AS turn
    FROM (
        SELECT customer, bought.item, n_bought, known.share, CAST(n_bought AS DOUBLE) / (n_trips + doubt.n_baskets) AS habit
        FROM $own_purchases AS bought
        JOIN $stock AS known ON known.id = bought.item
        CROSS JOIN $habit_doubt AS doubt
        WHERE known.may_offer
    ) AS weighed
) AS ranked
WHERE turn <= $most;

-- table served(shoppers, held, top)
-- A row is a basket to serve. Among the first `reach` items of any list, it lacks as many as it needs.
SELECT shopper.basket, shopper.customer, $top + coalesce(sized.n, 0) AS reach
FROM $shoppers AS shopper
LEFT JOIN (SELECT basket, count(*) AS n FROM $held AS line GROUP BY basket) AS sized ON sized.basket = shopper.basket;

-- view candidates(matched, served, held, partners, habits, stock)
-- A row is an item to consider for a basket, with a rule's place, a habit, both or neither.
--
-- The best scores are among the best rules, the strongest habits, the items that have both, and the bestsellers.
SELECT chosen.basket, offer.item, offer.place, offer.pull, CAST(0 AS BIGINT) AS n_bought, 0e0 AS habit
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
-- The outer join keeps a planner from pairing all habits and rules by their item first.
LEFT JOIN $habits AS own ON own.customer = basket.customer AND own.item = offer.item
WHERE basket.customer IS NOT NULL AND coalesce(own.n_bought, -offer.n_both) > 0
UNION ALL
SELECT basket, CAST(item AS INTEGER), CAST(NULL AS INTEGER), 0e0, 0, 0e0
FROM (
    SELECT basket, unnest(generate_series(1, CAST(least(reach, offered.n) AS INTEGER))) AS item
    FROM $served AS basket
    CROSS JOIN (SELECT count(*) AS n FROM $stock AS known WHERE may_offer) AS offered
    WHERE offered.n > 0
) AS bestseller;

-- table chosen(candidates, held, stock, top): Ranking items
-- A row is one of the best items that a basket lacks. Its reason is the larger part of its score.
SELECT
    basket, item, rank, place, n_bought, chance + habit AS score,
    CASE WHEN habit > chance THEN 'bought before' WHEN place IS NULL THEN 'bestseller' ELSE 'bought together' END AS reason
FROM (
    SELECT *, row_number() OVER (PARTITION BY basket ORDER BY chance + habit DESC, item ASC) AS rank
    FROM (
        SELECT best.basket, best.item, best.place, best.n_bought, best.habit, greatest(best.pull, known.share) AS chance
        FROM (
            SELECT basket, item, min(place) AS place, max(pull) AS pull, max(n_bought) AS n_bought, max(habit) AS habit
            FROM $candidates AS candidate
            GROUP BY basket, item
        ) AS best
        JOIN $stock AS known ON known.id = best.item
        WHERE NOT EXISTS (SELECT 1 FROM $held AS line WHERE line.basket = best.basket AND line.item = best.item)
    ) AS lacking
) AS numbered
WHERE rank <= $top;

-- view recommendations(chosen, partners, stock)
-- A row is an item recommended to a basket, with its reason and any rule behind it.
SELECT
    chosen.basket, known.item, chosen.rank, chosen.reason, chosen.score, chosen.n_bought,
    list_filter([trigger_item.item], lambda one: one IS NOT NULL) AS antecedent, [known.item] AS consequent,
    offer.n_both, offer.confidence, offer.lift, known.label AS item_label,
    list_filter([trigger_item.label], lambda one: one IS NOT NULL) AS antecedent_label, [known.label] AS consequent_label
FROM $chosen AS chosen
JOIN $stock AS known ON known.id = chosen.item
LEFT JOIN $partners AS offer ON offer.place = chosen.place
LEFT JOIN $stock AS trigger_item ON trigger_item.id = offer.antecedent_id;

-- table labelled_stock(stock, labels)
-- A row is an item with its name. An item with no name keeps its id.
SELECT known.id, known.item, coalesce(CAST(named.label AS VARCHAR), CAST(known.item AS VARCHAR)) AS label
FROM $stock AS known
LEFT JOIN $labels AS named ON named.item = known.item;
