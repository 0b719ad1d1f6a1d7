-- A row is a bucket of pairs that is full enough to hold a frequent one.
--
-- Counting every pair that occurs would need a hash table far larger than the cache. A fixed range of buckets is
-- counted in a plain array and rules out most pairs. With few items, each pair has a bucket to itself.
SELECT (base + id)::UINTEGER % $buckets AS bucket, count(*) AS n
FROM (SELECT base, unnest(tail) AS id FROM $tails)
GROUP BY bucket
HAVING n >= $lowest_count
