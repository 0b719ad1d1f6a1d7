-- Test whether a rule's odds ratio, or an item's share, differs between two sides, among baskets of like size.
--
-- Each test sums a weight over the baskets. Its variance is the larger of two: that of independent baskets, and
-- the sum of the squares of each customer's total. `n` counts baskets on both sides, and `m` those after.

-- table cells(slots)
-- A row is a side and a band of sizes. An octave joins the bands from one power of two to about the next.
SELECT
    *,
    sum(n_baskets) OVER (PARTITION BY band) AS n_in_band,
    sum(n_baskets * is_after) OVER (PARTITION BY band) / sum(n_baskets) OVER (PARTITION BY band) AS band_after,
    sum(n_baskets * is_after) OVER (PARTITION BY octave) / sum(n_baskets) OVER (PARTITION BY octave) AS octave_after
FROM (
    SELECT
        cell_id, band,
        CAST(n_baskets AS DOUBLE) AS n_baskets,
        CASE WHEN stratum = 'after' THEN 1 ELSE 0 END AS is_after,
        CAST(CASE
            WHEN band <= 16 THEN ceil(ln(CAST(greatest(band, 1) AS DOUBLE)) / ln(2e0) - 1e-9)
            ELSE 4 + ceil((band - 16) / 3e0)
        END AS INTEGER) AS octave
    FROM $slots.cells AS cell
) AS sized;

-- view shopper_slots(slots)
-- A row is a basket with its shopper: the customer, or else the basket itself.
SELECT basket, cell_id, word, flag, coalesce('customer ' || customer, basket) AS shopper FROM $slots.baskets AS slot;

-- table trips(shopper_slots)
-- A row is a shopper's number of baskets in a cell.
SELECT shopper, cell_id, CAST(count(*) AS DOUBLE) AS n FROM $shopper_slots AS slot GROUP BY shopper, cell_id;

-- table trip_products(trips)
-- A row is two cells with the sum, over shoppers, of the product of their baskets in each.
SELECT one.cell_id, other.cell_id AS other_id, sum(one.n * other.n) AS product
FROM $trips AS one
JOIN $trips AS other ON other.shopper = one.shopper
GROUP BY one.cell_id, other.cell_id;

-- table set_octaves(sets, cells)
-- A row is a set with its baskets in one octave.
SELECT held.key, cell.octave, CAST(sum(held.n) AS DOUBLE) AS n, CAST(sum(held.n * cell.is_after) AS DOUBLE) AS m
FROM $sets.cells AS held
JOIN $cells AS cell ON cell.cell_id = held.cell_id
GROUP BY held.key, cell.octave;

-- table rule_octaves(family, set_octaves, cells)
-- A row is a rule's 2x2 table in an octave where no cell of it is empty: 11 is both, and 10 the antecedent only.
--
-- With one odds ratio on both sides, the share of cell 11 that falls after follows from those of the other three.
-- The outer joins lose no row. They keep a planner from joining the sides by their octave alone.
SELECT *, odds / (1 + odds) AS expected, odds / (1 + odds) / (1 + odds) AS spread
FROM (
    SELECT
        *,
        1 / (1 / n11 + 1 / n10 + 1 / n01 + 1 / n00) AS weight,
        (m10 + w) / (n10 - m10 + 1 - w) * (m01 + w) / (n01 - m01 + 1 - w) / (m00 + w) * (n00 - m00 + 1 - w) AS odds,
        (n10 + 1) * (n10 + 1) / n10 / (m10 + w) / (n10 - m10 + 1 - w)
            + (n01 + 1) * (n01 + 1) / n01 / (m01 + w) / (n01 - m01 + 1 - w)
            + (n00 + 1) * (n00 + 1) / n00 / (m00 + w) / (n00 - m00 + 1 - w) AS log_odds_variance
    FROM (
        SELECT
            rule.test_id, rule.alpha, rule.key, rule.antecedent_key, rule.consequent_key, whole.octave, total.m / total.n AS w,
            whole.n AS n11, left_side.n - whole.n AS n10, right_side.n - whole.n AS n01,
            total.n - left_side.n - right_side.n + whole.n AS n00,
            whole.m AS m11, left_side.m - whole.m AS m10, right_side.m - whole.m AS m01,
            total.m - left_side.m - right_side.m + whole.m AS m00
        FROM $family AS rule
        JOIN $set_octaves AS whole ON whole.key = rule.key
        LEFT JOIN $set_octaves AS left_side ON left_side.key = rule.antecedent_key AND left_side.octave = whole.octave
        LEFT JOIN $set_octaves AS right_side ON right_side.key = rule.consequent_key AND right_side.octave = whole.octave
        JOIN (
            SELECT octave, sum(n_baskets) AS n, sum(n_baskets * is_after) AS m FROM $cells AS cell GROUP BY octave
        ) AS total ON total.octave = whole.octave
    ) AS tabled
    WHERE least(n11, n10, n01, n00) > 0 AND w > 0 AND w < 1
) AS fitted;

-- view rule_scores(rule_octaves)
-- A row is a rule with its weighted surplus after. Divided by `slope`, that is about the change in its log odds ratio.
SELECT
    test_id, alpha,
    sum(weight * (m11 / n11 - expected)) AS surplus,
    sum(weight * spread) AS slope,
    sum(weight * weight * spread * (1 / n11 + spread * log_odds_variance)) AS variance
FROM $rule_octaves AS tabled
GROUP BY test_id, alpha;

-- table rule_weights(rule_octaves, candidates, cells)
-- A row is a rule's weight for any basket of a cell, and what each of its sets adds for a basket that holds it.
SELECT
    test_id, cell_id, key, antecedent_key, consequent_key,
    unit / n00 AS base,
    unit * (1 / n11 + 1 / n10 + 1 / n01 + 1 / n00) AS for_both,
    0 - unit * (1 / n10 + 1 / n00) AS for_antecedent,
    0 - unit * (1 / n01 + 1 / n00) AS for_consequent
FROM (
    SELECT tabled.*, cell.cell_id, tabled.weight * (cell.is_after - cell.octave_after) AS unit
    FROM $rule_octaves AS tabled
    JOIN $cells AS cell ON cell.octave = tabled.octave
    WHERE tabled.test_id IN (SELECT test_id FROM $candidates AS candidate)
) AS placed;

-- shared set_weights(rule_weights)
-- A row is what a set adds to a rule's weight for a basket of one cell.
SELECT test_id, cell_id, key, for_both AS weight FROM $rule_weights AS weighed
UNION ALL
SELECT test_id, cell_id, antecedent_key, for_antecedent FROM $rule_weights AS weighed
UNION ALL
SELECT test_id, cell_id, consequent_key, for_consequent FROM $rule_weights AS weighed;

-- table rule_totals(set_weights, set_words, shopper_slots): Allowing for customers
-- A row is a rule with what its sets add to one shopper's total.
SELECT weighed.test_id, bought.shopper, sum(weighed.weight * bought.n) AS total
FROM $set_weights AS weighed
JOIN (
    SELECT held.key, slot.shopper, slot.cell_id, count(*) AS n
    FROM $set_words AS held
    JOIN $shopper_slots AS slot ON slot.word = held.word
    WHERE (held.bits & slot.flag) <> 0
    GROUP BY held.key, slot.shopper, slot.cell_id
) AS bought ON bought.key = weighed.key AND bought.cell_id = weighed.cell_id
GROUP BY weighed.test_id, bought.shopper;

-- table item_cells(baskets, slots, cells, is_searched): Counting items
-- A row is an item with its number of baskets in one cell.
SELECT held.item, cell.cell_id, cell.band, cell.is_after, held.n
FROM (
    SELECT line.item, slot.cell_id, CAST(count(*) AS DOUBLE) AS n
    FROM (SELECT $slots.distinct basket, item FROM $baskets.lines AS line WHERE $is_searched) AS line
    JOIN $slots.baskets AS slot ON slot.basket = line.basket
    GROUP BY line.item, slot.cell_id
) AS held
JOIN $cells AS cell ON cell.cell_id = held.cell_id;

-- table item_bands(item_family, item_cells, cells)
-- A row is an item in a band of sizes. An item's share grows with size, so octaves would be too wide here.
SELECT sold.test_id, sold.alpha, sold.item, held.band, held.n, held.m, held.n / total.n_in_band AS share, total.n_in_band, total.band_after
FROM $item_family AS sold
JOIN (
    SELECT item, band, sum(n) AS n, sum(n * is_after) AS m FROM $item_cells AS counted GROUP BY item, band
) AS held ON held.item = sold.item
JOIN (SELECT DISTINCT band, n_in_band, band_after FROM $cells AS cell) AS total ON total.band = held.band;

-- view item_scores(item_bands, sides)
-- A row is an item with its surplus after (Mantel and Haenszel, 1959). Its plain share must have moved that way too.
SELECT
    test_id, alpha, variance AS slope, variance,
    CASE WHEN surplus * plain_surplus <= 0 THEN 0e0 WHEN abs(plain_surplus) < abs(surplus) THEN plain_surplus ELSE surplus END AS surplus
FROM (
    SELECT
        test_id, alpha,
        sum(m - n * band_after) AS surplus,
        sum(m - n * n_baskets_after / (n_baskets_before + n_baskets_after)) AS plain_surplus,
        sum(n * (1 - share) * band_after * (1 - band_after) * n_in_band / greatest(n_in_band - 1, 1)) AS variance
    FROM $item_bands AS banded
    CROSS JOIN $sides AS side
    GROUP BY test_id, alpha
) AS summed;

-- table item_weights(item_bands, candidates, cells)
-- A row is an item's weight for any basket of a cell, and what the item adds for a basket that holds it.
SELECT
    banded.test_id, banded.item, cell.cell_id,
    banded.share * (cell.band_after - cell.is_after) AS base,
    cell.is_after - cell.band_after AS weight
FROM $item_bands AS banded
JOIN $cells AS cell ON cell.band = banded.band
WHERE banded.test_id IN (SELECT test_id FROM $candidates AS candidate);

-- table item_totals(item_weights, baskets, shopper_slots): Allowing for customers
-- A row is an item with what it adds to one shopper's total.
SELECT weighed.test_id, slot.shopper, sum(weighed.weight) AS total
FROM (
    SELECT DISTINCT basket, item FROM $baskets.lines AS line WHERE item IN (SELECT item FROM $item_weights AS named)
) AS line
JOIN $shopper_slots AS slot ON slot.basket = line.basket
JOIN $item_weights AS weighed ON weighed.item = line.item AND weighed.cell_id = slot.cell_id
GROUP BY weighed.test_id, slot.shopper;

-- view by_shopper(candidates, weights, totals, trips, trip_products)
-- A row is a test with the variance that allows for shoppers.
--
-- A shopper's total is what the sets add, plus the base weights of all of their baskets. Squaring that sum term by
-- term spares pairing each test with the many shoppers who bought none of its items.
SELECT candidate.test_id, candidate.alpha, candidate.surplus, candidate.slope, greatest(candidate.variance, summed.variance) AS variance
FROM $candidates AS candidate
JOIN (
    SELECT test_id, sum(part) AS variance
    FROM (
        SELECT test_id, total * total AS part FROM $totals AS own
        UNION ALL
        SELECT own.test_id, 2 * own.total * trip.n * weighed.base
        FROM $totals AS own
        JOIN $trips AS trip ON trip.shopper = own.shopper
        JOIN $weights AS weighed ON weighed.test_id = own.test_id AND weighed.cell_id = trip.cell_id
        UNION ALL
        SELECT one.test_id, one.base * other.base * paired.product
        FROM $weights AS one
        JOIN $weights AS other ON other.test_id = one.test_id
        JOIN $trip_products AS paired ON paired.cell_id = one.cell_id AND paired.other_id = other.cell_id
    ) AS parts
    GROUP BY test_id
) AS summed ON summed.test_id = candidate.test_id;

-- shared standardised(scores, least_ratio)
-- A row is a test whose odds moved by enough to matter, with its distance from chance.
SELECT *, surplus * surplus / variance AS chi_square, abs(surplus) / sqrt(variance) AS absolute_z
FROM $scores AS score
WHERE variance > 0 AND abs(surplus) >= ln($least_ratio) * slope;
