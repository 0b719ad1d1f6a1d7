-- The customers behind a rule.

-- view with_customers(rules.*, sets)
-- A row is a rule with the number of known customers behind it, and the most baskets that one of them has.
SELECT rule.*, coalesce(buyers.n_customers, 0) AS n_customers, coalesce(buyers.n_most, 0) AS n_top_customer
FROM $rules AS rule
LEFT JOIN (
    SELECT key, count(*) AS n_customers, max(n) AS n_most
    FROM (
        SELECT key, count(*) AS n FROM $sets.occurrences AS held WHERE customer IS NOT NULL GROUP BY key, customer
    ) AS buyer
    GROUP BY key
) AS buyers ON buyers.key = rule.key;
