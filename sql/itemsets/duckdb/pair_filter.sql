-- One row: a bit for each likely bucket, and how many pairs of the baskets fall into those.
SELECT bitstring_agg(bucket, 0, $buckets) AS is_likely, coalesce(sum(n), 0)::BIGINT AS n_likely FROM $likely_pairs
