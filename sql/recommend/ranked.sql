-- A row is one of the best items that a basket lacks, with the place of the best offer for it.
--
-- A basket can turn down only as many items as it holds, so an antecedent's later ones can't reach its top.
SELECT *
FROM (
    SELECT basket, place, row_number() OVER (PARTITION BY $basket_key ORDER BY place) AS rank
    FROM (
        SELECT $basket_key, min(choice.place) AS place
        FROM $matches AS held
        JOIN $choices AS choice ON choice.antecedent_id = held.antecedent_id
        WHERE choice.turn <= $top + array_length(held.ids) AND NOT list_contains(held.ids, choice.id)
        GROUP BY $basket_key, choice.id
    ) AS lacking
) AS numbered
WHERE rank <= $top
