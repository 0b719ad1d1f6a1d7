-- One row: true if the source has a basket, and else the value of `otherwise`.
SELECT CASE WHEN coalesce(sum(n_baskets), 0) > 0 THEN true ELSE $otherwise END AS has_baskets
FROM $segments AS segment
