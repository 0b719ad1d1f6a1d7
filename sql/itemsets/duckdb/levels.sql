-- A row is a frequent itemset. Each round of the recursion adds one item; it stops at $most rows.
WITH RECURSIVE level AS (
    FROM $first_level WHERE $goes_on
    UNION ALL
    ($next_level LIMIT $most)
)
SELECT key, ids, n FROM level LIMIT $most
