-- A key that occurs in the source, and what the catalog says of it; n_versions is NULL if it says nothing.
SELECT sold.item AS product, sold.n_lines, products.n_versions, $columns
FROM (SELECT item, count(*) AS n_lines FROM $rows WHERE item IS NOT NULL GROUP BY item) AS sold
LEFT JOIN $products AS products ON products.product = $key
