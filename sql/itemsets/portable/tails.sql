-- A row is one item of a basket, the root, with the commoner items beside it.
--
-- Every itemset belongs to the root that is its rarest item.
SELECT ids[place] AS root, ids[1:place - 1] AS tail, is_wanted, spread
FROM (SELECT *, unnest(generate_series(2, array_length(ids))) AS place FROM $baskets AS basket) AS line
WHERE $in_scope
