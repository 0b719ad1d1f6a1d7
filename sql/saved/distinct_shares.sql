-- A row is a segment with the different shares of baskets that its rules have.
SELECT liftsql_segment, list(DISTINCT share) AS shares
FROM (SELECT liftsql_segment, unnest(liftsql_shares) AS share FROM $shares)
GROUP BY liftsql_segment
ORDER BY liftsql_segment ASC
