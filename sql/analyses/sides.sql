-- The items that --antecedent-in and --consequent-in name.

-- table matching_items(lines, prefixes)
-- A row is an item such as `churn=left`, with the `churn=` that it begins with.
SELECT seen.item, asked.prefix
FROM (SELECT DISTINCT item FROM $lines AS line) AS seen
CROSS JOIN (SELECT unnest($prefixes) AS prefix) AS asked
WHERE lower(left(CAST(seen.item AS VARCHAR), length(asked.prefix))) = asked.prefix;
