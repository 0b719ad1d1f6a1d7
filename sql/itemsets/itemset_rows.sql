-- A row is an itemset as users see it.
SELECT
    known.segment_id, itemset.items, itemset.length, itemset.n,
    CAST(itemset.n AS DOUBLE) / known.n_baskets AS support
FROM $itemsets AS itemset
JOIN $items AS known ON known.id = itemset.ids[1]
WHERE itemset.length <= $longest_shown
