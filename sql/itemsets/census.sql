-- One row: how many itemsets were counted, how long they are, and whether their keys all differ.
--
-- Every subset of a counted itemset is counted too. So once the keys differ, a lookup by key is exact.
SELECT
    count(*) AS n_itemsets,
    count(DISTINCT key) AS n_keys,
    coalesce(max(array_length(ids)), 0) AS longest,
    CAST(coalesce(sum(array_length(ids)), 0) AS BIGINT) AS n_members
FROM $counted AS itemset
