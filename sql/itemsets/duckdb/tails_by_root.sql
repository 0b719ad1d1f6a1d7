-- A row is a tail. The long ones come root by root, so that their pairs fall into a few buckets at a time.
FROM $short_tails
UNION ALL
(FROM $long_tails ORDER BY root ASC)
