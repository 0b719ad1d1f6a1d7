-- `recommend`: from saved rules to offers, and from the matched offers to the result.

-- view usable_rules(placed_rules.*, min_confidence, min_lift)
-- A row is a saved rule that may be used: its sides attract each other, and it meets the thresholds.
SELECT * FROM $placed_rules AS rule
WHERE cross_difference > 0 AND confidence >= $min_confidence AND lift >= $min_lift;

-- table offers(usable_rules, columns, order, is_allowed)
-- A row is an offer: one item of a rule's consequent. The lower its place, the better the offer.
SELECT
    *,
    CAST(row_number() OVER (ORDER BY $order) AS INTEGER) AS place,
    CAST(dense_rank() OVER (ORDER BY segment_id ASC, antecedent ASC) AS INTEGER) AS antecedent_id
FROM (
    SELECT $columns, array_length(antecedent) AS length, unnest(consequent) AS item FROM $usable_rules AS rule
) AS result
WHERE $is_allowed;

-- view with_item_label(offers.*, item_labels)
-- A row is an offer with the name of its item. An item with no name keeps its id.
SELECT offer.*, coalesce(CAST(known.label AS VARCHAR), CAST(offer.item AS VARCHAR)) AS item_label
FROM $offers AS offer
LEFT JOIN $item_labels AS known ON known.item = offer.item;

-- view recommendations(ranked, offers)
-- A row is an item recommended to a basket, with the rule behind it.
SELECT chosen.basket, chosen.rank, offer.*
FROM $ranked AS chosen
JOIN $offers AS offer ON offer.place = chosen.place;

-- table saved_names(saved_rules)
-- A row is an item of the saved rules with the label that they give it, or NULL.
SELECT items[place] AS item, min(labels[place]) AS label
FROM (
    SELECT items, labels, unnest(generate_series(1, array_length(items))) AS place
    FROM (
        SELECT antecedent AS items, antecedent_label AS labels FROM $saved_rules AS rule
        UNION ALL
        SELECT consequent AS items, consequent_label AS labels FROM $saved_rules AS rule
    ) AS side
) AS member
GROUP BY items[place];

-- table labels(saved_names, item_labels)
-- A row is an item with its label: the source's, which is the newer, or else the one saved with the rules.
SELECT saved.item, coalesce(CAST(known.label AS VARCHAR), saved.label) AS label
FROM $saved_names AS saved
LEFT JOIN $item_labels AS known ON known.item = saved.item;

-- view given_lines(saved_rules, segment_columns, item_labels, held)
-- A row is an item of the one basket that --holding gives, once for each segment of the rules.
SELECT 1 AS basket, known.item, false AS is_empty_basket, $segment_columns
FROM $item_labels AS known
CROSS JOIN (SELECT DISTINCT $segment_columns FROM $saved_rules AS rule) AS saved
WHERE list_contains($held, known.item);
