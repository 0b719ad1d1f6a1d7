-- A row is an item that a basket lacks, with the place of the best offer for it.
SELECT $basket_key, min(place) AS place
FROM (
    SELECT $basket_key, held.ids, held.bits & choice.flag AS shared_bit, choice.id, choice.place
    FROM $reached AS held
    JOIN $choices AS choice ON choice.choice_id = held.choice_id
    LIMIT ALL
) AS offered
WHERE CASE WHEN shared_bit = 0 THEN true ELSE NOT list_contains(ids, id) END
GROUP BY $basket_key, id
