-- A line whose item is what the catalog says of its product, or NULL if the catalog lacks it.
SELECT $others, matches.item
FROM $rows AS line
LEFT JOIN $catalog_matches AS matches ON matches.product = line.item
