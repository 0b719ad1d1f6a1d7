-- A row is a basket with an antecedent that it holds. The cheap tests come first, and settle most cases.
SELECT $basket_key, held.ids, side.antecedent_id
FROM (SELECT $basket_key, ids, bits, unnest(ids) AS id FROM $held_items AS basket) AS held
JOIN $antecedents AS side ON side.anchor = held.id
WHERE CASE
    WHEN (held.bits & side.bits) <> side.bits THEN false
    WHEN side.length = 1 THEN true
    WHEN NOT list_contains(held.ids, side.commonest) THEN false
    WHEN side.length = 2 THEN true
    ELSE array_length(list_filter(side.ids, lambda needed: list_contains(held.ids, needed))) = side.length
END
