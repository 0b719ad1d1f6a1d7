-- One row: about how many frequent itemsets there are, from a few random paths down the search tree.
--
-- This is Knuth's estimator of a tree's size. It lets a flood be refused before its memory is taken.
WITH RECURSIVE level AS (
    SELECT *, 1e0 AS weight FROM $first_level WHERE $goes_on
    UNION ALL
    ($next_level)
)
SELECT coalesce(sum(weight), 0) AS n_itemsets FROM level
