-- A row is a row of pair_counts.sql, counted root by root. This file alone is in PostgreSQL's own dialect.
--
-- One root's hash table fits the processor's cache, where that of all pairs would spill to disk.
SELECT family.root, pair.id, pair.n, pair.n_wanted
FROM (
    SELECT root, array_agg(line) AS lines
    FROM (SELECT root, ROW(tail, is_wanted) AS line FROM $tails AS line OFFSET 0) AS packed
    GROUP BY root
) AS family
CROSS JOIN LATERAL (
    SELECT id, count(*) AS n, $count_wanted AS n_wanted
    FROM (
        SELECT is_wanted, unnest(tail) AS id FROM unnest(family.lines) AS line (tail INTEGER[], is_wanted BOOLEAN)
    ) AS meeting
    GROUP BY id
    HAVING count(*) >= $lowest_count
) AS pair
