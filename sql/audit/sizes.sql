-- A basket size, with the number of baskets of that size and the share of baskets that are no larger.
SELECT
    size,
    count(*) AS n_baskets,
    sum(n_lines) AS n_lines,
    CAST(sum(count(*)) OVER (ORDER BY size ASC) AS DOUBLE) / sum(count(*)) OVER () AS share_so_far
FROM (SELECT count(item) AS size, sum(n_lines) AS n_lines FROM $audit_contents GROUP BY basket) AS baskets
GROUP BY size
