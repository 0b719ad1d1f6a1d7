-- A row is a likely pair, worked back from a bucket that it has to itself.
SELECT root, (bucket - root::BIGINT * (root - 1) // 2)::INTEGER AS id, n
FROM (SELECT floor((1 + sqrt(1 + 8e0 * bucket)) / 2)::INTEGER AS root, bucket, n FROM $likely_pairs WHERE $are_pairs_known)
