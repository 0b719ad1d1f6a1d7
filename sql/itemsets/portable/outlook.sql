-- One row: how many itemsets a level has, how many the next may have, and at most how many can follow from it.
SELECT
    coalesce(sum(n_siblings), 0) AS n_itemsets,
    coalesce(sum(n_siblings * (n_siblings - 1) / 2), 0) AS n_candidates,
    coalesce(sum(pow(2e0, least(n_siblings, 100))), 0) AS most_to_come
FROM (SELECT CAST(count(*) AS DOUBLE) AS n_siblings FROM $level AS itemset GROUP BY parent) AS family
