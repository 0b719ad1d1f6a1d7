-- What is in the data, and what in it would distort the rules.

-- table audit_contents(rows): Auditing the source
-- A row is an item in a basket, with the number of lines that put it there. An empty basket has a NULL.
SELECT basket, item, count(item) AS n_lines
FROM $rows
GROUP BY basket, item;

-- table audit_sizes(contents)
-- A row is a basket size, with the number of baskets of that size and the share of baskets that are no larger.
SELECT
    size,
    count(*) AS n_baskets,
    sum(n_lines) AS n_lines,
    CAST(sum(count(*)) OVER (ORDER BY size ASC) AS DOUBLE) / sum(count(*)) OVER () AS share_so_far
FROM (SELECT count(item) AS size, sum(n_lines) AS n_lines FROM $contents GROUP BY basket) AS baskets
GROUP BY size;

-- view size_summary(sizes)
-- One row: how large baskets are, and how much of all pairing the giant ones account for.
SELECT
    coalesce(sum(n_baskets), 0) AS n_baskets,
    coalesce(sum(n_baskets * size), 0) AS n_held,
    coalesce(sum(n_lines - n_baskets * size), 0) AS n_duplicates,
    coalesce(sum(n_baskets) FILTER (WHERE size = 0), 0) AS n_empty,
    coalesce(sum(n_baskets) FILTER (WHERE size = 1), 0) AS n_single,
    min(size) FILTER (WHERE share_so_far >= 0.5) AS median_size,
    max(size) AS largest_size,
    max(fence) AS fence,
    coalesce(sum(n_baskets) FILTER (WHERE size > fence), 0) AS n_giant,
    sum(n_baskets * size * (size - 1)) FILTER (WHERE size > fence) AS giant_pairs,
    sum(n_baskets * size * (size - 1)) AS all_pairs
FROM $sizes
-- Tukey's fence for far outliers. No basket of up to 20 items is a giant.
CROSS JOIN (
    SELECT greatest(20, upper_quartile + 3 * (upper_quartile - lower_quartile)) AS fence
    FROM (
        SELECT
            min(size) FILTER (WHERE share_so_far >= 0.25) AS lower_quartile,
            min(size) FILTER (WHERE share_so_far >= 0.75) AS upper_quartile
        FROM $sizes
    ) AS quartiles
) AS fences;

-- table audit_items(contents, labels)
-- A row is an item as text, with its label where it has one, and the number of its baskets.
SELECT
    CAST(counted.item AS VARCHAR) AS item,
    coalesce(CAST(labels.label AS VARCHAR), CAST(counted.item AS VARCHAR)) AS name,
    n_baskets
FROM (SELECT item, count(*) AS n_baskets FROM $contents WHERE item IS NOT NULL GROUP BY item) AS counted
LEFT JOIN $labels AS labels ON labels.item = counted.item;

-- view top_items(items, condition)
-- A row is one of the commonest items that meet a condition, with the number of all that do.
SELECT item, name, n_baskets, count(*) OVER () AS n_items
FROM $items
WHERE $condition
ORDER BY n_baskets DESC, item ASC
LIMIT 3;

-- view blanks(rows, basket_text, placeholders, item_text, quantity)
-- One row: the rows that were read, and those whose basket or item is blank or only says that it is.
SELECT
    count(*) AS n_rows,
    count(*) FILTER (WHERE basket IS NULL) AS n_no_basket,
    count(*) FILTER (WHERE basket IS NOT NULL AND item IS NULL AND NOT is_empty_basket) AS n_no_item,
    count(*) FILTER (WHERE lower($basket_text) IN ($placeholders) OR lower($item_text) IN ($placeholders))
        AS n_placeholders,
    min(coalesce(
        CASE WHEN lower($basket_text) IN ($placeholders) THEN $basket_text END,
        CASE WHEN lower($item_text) IN ($placeholders) THEN $item_text END
    )) AS placeholder,
    count(*) FILTER (WHERE $quantity <= 0) AS n_returns
FROM $rows;

-- view varied(rows, key, value)
-- At most one row: a key that goes with several values, two of those values, and the number of such keys.
SELECT
    CAST($key AS VARCHAR) AS example,
    min($value) AS first_seen,
    max($value) AS last_seen,
    count(*) OVER () AS n_keys
FROM $rows
WHERE $key IS NOT NULL
GROUP BY $key
HAVING min($value) <> max($value)
ORDER BY count(*) DESC, 1 ASC NULLS LAST
LIMIT 1;
