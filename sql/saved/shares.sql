-- A row is a rule under mlxtend's names, with its shares of baskets as numbers and its segment numbered from 1.
SELECT
    *,
    dense_rank() OVER (ORDER BY $segment ASC NULLS LAST) AS liftsql_segment,
    [$shares, 1] AS liftsql_shares
FROM $rows AS saved
