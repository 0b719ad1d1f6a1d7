-- A row is a frequent pair. Pairs with one root are siblings.
SELECT
    pair.root, one.key AS parent, xor(one.key, other.key) AS key, [one.id, other.id] AS ids,
    pair.id, pair.n, one.min_count
FROM $pair_counts AS pair
JOIN $singles AS one ON one.id = pair.root
JOIN $singles AS other ON other.id = pair.id
WHERE pair.n_wanted >= one.min_count
