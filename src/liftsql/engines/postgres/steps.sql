-- Steps in PostgreSQL's own dialect. Each stands in for its namesake in sql/.

-- view pair_counts(tails, kernel, lowest_count)
-- A row is a pair that may be frequent, counted root by root.
--
-- One root's hash table fits the processor's cache, where that of all pairs would spill to disk.
SELECT family.root, pair.id, pair.n, pair.n_wanted
FROM (
    SELECT root, array_agg(line) AS lines
    FROM (SELECT root, ROW(tail, is_wanted) AS line FROM $tails AS line OFFSET 0) AS packed
    GROUP BY root
) AS family
CROSS JOIN LATERAL (
    SELECT id, count(*) AS n, $kernel.count_wanted AS n_wanted
    FROM (
        SELECT is_wanted, unnest(tail) AS id FROM unnest(family.lines) AS line (tail INTEGER[], is_wanted BOOLEAN)
    ) AS meeting
    GROUP BY id
    HAVING count(*) >= $lowest_count
) AS pair;
