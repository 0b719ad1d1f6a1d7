-- A row is a rule under mlxtend's names, with its shares of baskets as numbers and its segment numbered from 1.
SELECT
    *,
    dense_rank() OVER (ORDER BY $segment) AS liftsql_segment,
    [TRY_CAST($both AS DOUBLE), TRY_CAST($antecedent AS DOUBLE), TRY_CAST($consequent AS DOUBLE), 1] AS liftsql_shares
FROM $rows AS saved
