-- A product table is joined to the source's keys, and gives each its item, label, family or any other column.

-- view catalog_products(rows, columns, order)
-- A row is a key of the catalog with its commonest row, and how many different rows it has.
SELECT $columns, n_versions
FROM (
    SELECT
        $columns,
        count(*) OVER (PARTITION BY product) AS n_versions,
        row_number() OVER (PARTITION BY product ORDER BY count(*) DESC, $order) AS place
    FROM $rows
    WHERE product IS NOT NULL
    GROUP BY $columns
) AS ranked
WHERE place = 1;

-- table catalog_matches(rows, columns, products, key): Joining the catalog
-- A row is a key that occurs in the source, and what the catalog says of it; n_versions is NULL if it says nothing.
SELECT sold.item AS product, sold.n_lines, products.product AS catalog_key, products.n_versions, $columns
FROM (SELECT item, count(*) AS n_lines FROM $rows WHERE item IS NOT NULL GROUP BY item) AS sold
LEFT JOIN $products AS products ON products.product = $key;

-- view catalog_summary(matches)
-- One row: how many of the source's keys the catalog lacks or contradicts itself on, with one of each.
SELECT
    count(*) AS n_keys,
    count(*) FILTER (WHERE n_versions IS NULL) AS n_unmatched,
    sum(n_lines) FILTER (WHERE n_versions IS NULL) AS n_unmatched_lines,
    min(CAST(product AS VARCHAR)) FILTER (WHERE n_versions IS NULL) AS unmatched,
    count(*) FILTER (WHERE n_versions > 1) AS n_ambiguous,
    min(CAST(product AS VARCHAR)) FILTER (WHERE n_versions > 1) AS ambiguous
FROM $matches;

-- view lines_by_catalog(rows, others, matches)
-- A row is a line whose item is what the catalog says of its product, or NULL if the catalog lacks it.
SELECT $others, matches.item
FROM $rows AS line
LEFT JOIN $matches AS matches ON matches.product = line.item;

-- view rows_with_products(rows, columns, products, key)
-- A row of the source with some columns of its product, which are NULL if the catalog lacks it.
SELECT line.*, $columns FROM $rows AS line LEFT JOIN $products AS products ON products.product = $key;

-- view with_basket_numbers(rows)
-- A row of a source that has a basket in each row, with its number.
SELECT *, row_number() OVER () AS liftsql_basket FROM $rows AS source;

-- view with_listed_items(rows, items)
-- A row of a source that has a basket in each row, once for each of its items.
SELECT *, unnest($items) AS liftsql_item FROM $rows AS source;

-- table group_items(matches, products, value)
-- A row is an item with a product that has this value in the catalog. An exact spelling wins over one in another case.
SELECT DISTINCT item
FROM (
    SELECT item, fit, min(fit) OVER () AS best
    FROM (
        SELECT matches.item, CASE WHEN CAST(products.trait AS VARCHAR) = $value THEN 1 ELSE 2 END AS fit
        FROM $matches AS matches
        JOIN $products AS products ON products.product = matches.catalog_key
        WHERE lower(trim(CAST(products.trait AS VARCHAR))) = lower(trim($value)) AND matches.item IS NOT NULL
    ) AS fitted
) AS ranked
WHERE fit = best;
