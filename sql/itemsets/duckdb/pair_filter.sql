-- One row: a bit for each bucket of pairs, set where the bucket is full enough to hold a frequent pair.
--
-- Counting every pair that occurs would need a hash table far larger than the cache. A fixed range of buckets
-- is counted in a plain array, and rules out most pairs at a tenth of the cost.
SELECT bitstring_agg(bucket, 0, $buckets) AS is_likely, sum(n)::BIGINT AS n_likely
FROM (
    SELECT (base + id) % $buckets AS bucket, count(*) AS n
    FROM (SELECT base, unnest(tail) AS id FROM $tails)
    GROUP BY bucket
    HAVING n >= $lowest_count
)
