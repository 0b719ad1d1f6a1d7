-- A row is an item that a basket lacks, with the place of the best offer for it.
--
-- A basket can turn down only as many items as it holds, so an antecedent's later ones can't reach its top.
SELECT $basket_key, min(place) AS place
FROM (
    SELECT $basket_key, held.ids, choice.id, choice.place
    FROM (SELECT *, $top + array_length(ids) AS last_turn FROM $matches AS found) AS held
    JOIN $choices AS choice ON choice.antecedent_id = held.antecedent_id AND choice.turn <= held.last_turn
    OFFSET 0
) AS offered
WHERE NOT list_contains(ids, id)
GROUP BY $basket_key, id
