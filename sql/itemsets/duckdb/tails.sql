-- A row is one item of a basket, the root, with the commoner items beside it.
--
-- Every itemset belongs to the root that is its rarest item. `base` plus a partner's id numbers their pair.
SELECT root, ids[:n_before] AS tail, (((root::BIGINT * (root - 1)) >> 1) % $buckets)::INTEGER AS base
FROM (SELECT ids, unnest(ids[2:]) AS root, unnest(range(1, len(ids))) AS n_before FROM $baskets WHERE $in_scope)
WHERE $in_part
