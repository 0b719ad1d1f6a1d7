-- A row is a basket with an antecedent that it holds. The cheap tests come first, and settle most cases.
--
-- LIMIT keeps the tests on lists out of the join, where they cost several times as much.
SELECT $basket_key, ids, bits, antecedent_id
FROM (
    SELECT $basket_key, held.ids, held.bits, side.antecedent_id, side.length, side.commonest, side.ids AS needed
    FROM (SELECT $basket_key, ids, bits, unnest(ids) AS id FROM $held_items AS basket) AS held
    JOIN $antecedents AS side ON side.anchor = held.id AND (held.bits & side.bits) = side.bits
    LIMIT ALL
) AS likely
WHERE CASE
    WHEN length = 1 THEN true
    WHEN NOT list_contains(ids, commonest) THEN false
    WHEN length = 2 THEN true
    ELSE array_length(list_filter(needed, lambda id: list_contains(ids, id))) = length
END
