-- A row is a root in one basket, with those partners that may be frequent with it.
SELECT root, list_filter(tail, lambda id: get_bit(is_likely, (base + id) % $buckets) = 1) AS tail
FROM $tails, $pair_filter
