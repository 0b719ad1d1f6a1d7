-- A row is an offer with the name of its item. An item with no name keeps its id.
SELECT offer.*, coalesce(CAST(known.label AS VARCHAR), CAST(offer.item AS VARCHAR)) AS item_label
FROM $offers AS offer
LEFT JOIN $item_labels AS known ON known.item = offer.item
