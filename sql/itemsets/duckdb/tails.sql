-- A row is one item of a basket, the root, with the commoner items beside it.
--
-- Every itemset belongs to the root that is its rarest item. `base` plus a partner's id numbers their pair.
SELECT root, ids[:place - 1] AS tail, (((root::BIGINT * (root - 1)) >> 1) % $buckets)::INTEGER AS base
FROM (SELECT ids, unnest(ids) AS root, generate_subscripts(ids, 1) AS place FROM $baskets WHERE $in_scope)
WHERE place > 1
