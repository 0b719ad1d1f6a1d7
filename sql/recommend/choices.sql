-- A row is an item that an antecedent offers, with its best place and its turn among that antecedent's items.
SELECT
    *,
    row_number() OVER (PARTITION BY antecedent_id ORDER BY place ASC) AS turn,
    CAST(row_number() OVER (ORDER BY antecedent_id ASC, place ASC) AS INTEGER) AS choice_id
FROM (
    SELECT offer.antecedent_id, known.id, known.flag, min(offer.place) AS place
    FROM $offers AS offer
    JOIN $rule_items AS known ON known.segment_id = offer.segment_id AND known.item = offer.item
    GROUP BY offer.antecedent_id, known.id, known.flag
) AS best
