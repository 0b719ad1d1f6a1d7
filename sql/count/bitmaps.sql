-- The DuckDB kernel. Baskets become sorted lists, a first pass finds the likely pairs, those get bitmaps, and a
-- recursion intersects the bitmaps of siblings until nothing is frequent.

-- table basket_lists(coded, in_part): Collecting baskets
-- A row is a basket as its distinct ids, commonest first.
SELECT list_filter(ids, lambda id, place: id IS DISTINCT FROM ids[place - 1]) AS ids
FROM (SELECT list_sort(list(id), 'ASC') AS ids FROM $coded.marked_lines WHERE $in_part GROUP BY $coded.baskets.key);

-- view tails(lists, in_part, in_scope, kernel)
-- A row is one item of a basket, the root, with the commoner items beside it.
--
-- Every itemset belongs to the root that is its rarest item. `base` plus a partner's id numbers their pair.
SELECT *, ids[:n_before] AS tail, (((root::BIGINT * (root - 1)) >> 1) % $kernel.buckets)::INTEGER AS base
FROM (SELECT *, unnest(ids[2:]) AS root, unnest(range(1, len(ids))) AS n_before FROM $lists WHERE $in_scope)
WHERE $in_part;

-- table likely_pairs(tails, kernel): Looking for pairs
-- A row is a bucket of pairs that is full enough to hold a frequent one.
--
-- Counting every pair that occurs would need a hash table far larger than the cache. A fixed range of buckets is
-- counted in a plain array and rules out most pairs. With few items, each pair has a bucket to itself.
SELECT (base + id)::UINTEGER % $kernel.buckets AS bucket, count(*) AS n
FROM (SELECT base, unnest(tail) AS id FROM $tails)
GROUP BY bucket
HAVING n >= $kernel.lowest_count;

-- view known_pairs(likely_pairs, are_pairs_known)
-- A row is a likely pair, worked back from a bucket that it has to itself.
SELECT root, (bucket - root::BIGINT * (root - 1) // 2)::INTEGER AS id, n
FROM (SELECT floor((1 + sqrt(1 + 8e0 * bucket)) / 2)::INTEGER AS root, bucket, n FROM $likely_pairs WHERE $are_pairs_known);

-- table shape(coded, most_buckets)
-- One row: the figures by which the kernel chooses its way.
--
-- Bitmaps over all baskets beat listing each basket's pairs once about one cell in 12 of the table of baskets
-- by frequent items is filled. Both costs go with the square of the number of items.
SELECT
    coalesce(sum(n_items * n_items * n_baskets) <= 144 * sum(n_rows * n_rows / n_baskets), true) AS is_dense,
    coalesce(sum(n_items), 0)::BIGINT AS n_items,
    coalesce(sum(n_rows), 0)::BIGINT AS n_rows,
    coalesce(sum(n_baskets), 0)::BIGINT AS n_baskets,
    coalesce(sum(n_items) * (sum(n_items) + 1) / 2 < $most_buckets, true) AS has_few_items,
    coalesce(min(min_count), 1) AS lowest_count
FROM (
    SELECT count(*)::DOUBLE AS n_items, sum(n_rows)::DOUBLE AS n_rows, n_baskets, min_count
    FROM $coded.items
    GROUP BY segment_id, n_baskets, min_count
);

-- table pair_filter(likely_pairs, kernel)
-- One row: a bit for each likely bucket, and how many pairs of the baskets fall into those.
SELECT bitstring_agg(bucket, 0, $kernel.buckets) AS is_likely, coalesce(sum(n), 0)::BIGINT AS n_likely FROM $likely_pairs;

-- view with_filter(lists, pair_filter)
-- A row is a basket with the filter. DuckDB copies that for each batch of rows, so it joins while they are few.
SELECT ids, is_likely FROM $lists, $pair_filter;

-- view likely_tails(tails, kernel)
-- A row is a root in one basket, with those partners that may be frequent with it.
SELECT root, list_filter(tail, lambda id: get_bit(is_likely, (base + id) % $kernel.buckets) = 1) AS tail
FROM $tails;

-- view pair_counts(likely_tails, kernel)
-- A row is a likely pair with its number of baskets.
SELECT root, id, count(*) AS n
FROM (SELECT root, unnest(tail) AS id FROM $likely_tails)
GROUP BY root, id
HAVING n >= $kernel.lowest_count;

-- shared itemsets(counted, coded)
-- A row is a frequent itemset with its items in order.
SELECT key, ids, n, len(ids)::INTEGER AS length, list_sort(list_select(item_of, ids), 'ASC') AS items
FROM $counted, (SELECT list(item ORDER BY id ASC) AS item_of FROM $coded.items);

-- view pairs(pair_counts, coded)
-- A row is a frequent pair, counted without bitmaps because nothing longer is wanted.
SELECT xor(one.code, other.code) AS key, [pair.root, pair.id] AS ids, pair.n
FROM $pair_counts AS pair
JOIN $coded.items AS one ON one.id = pair.root
JOIN $coded.items AS other ON other.id = pair.id
WHERE pair.n >= one.min_count;

-- table pair_shape(known_pairs, pair_filter, shape)
-- One row: whether the known pairs are so few that bitmaps over all baskets beat going through the baskets again.
--
-- Each pair, and each two pairs of one root, is one intersection. The weights are nanoseconds, as measured.
SELECT coalesce(
    0.1 * sum(n_partners * (n_partners + 1) / 2e0) * (SELECT n_baskets FROM $shape)
    < 60 * (SELECT n_likely FROM $pair_filter) + 100 * (SELECT n_rows FROM $shape),
    false
) AS has_few_pairs
FROM (SELECT count(*) AS n_partners FROM $known_pairs GROUP BY root);

-- view frequent_singles(lists, coded)
-- A row is a frequent item, as an itemset.
SELECT code AS key, [id] AS ids, n
FROM (SELECT id, count(*) AS n FROM (SELECT unnest(ids) AS id FROM $lists) GROUP BY id)
JOIN $coded.items USING (id)
WHERE n >= min_count;

-- view pair_total(lists)
-- One row: how many pairs the baskets hold in all.
SELECT coalesce(sum(len(ids) * (len(ids) - 1)), 0) / 2e0 AS n FROM $lists;

-- view tails_by_root(short_tails, long_tails)
-- A row is a tail. The long ones come root by root, so that their pairs fall into a few buckets at a time.
FROM $short_tails
UNION ALL
(FROM $long_tails ORDER BY root ASC);

-- view dense_slots(coded, per_segment, in_scope)
-- A row is an item in a basket, where each segment's baskets are the numbered slots of one family of bitmaps.
SELECT -$coded.baskets.segment_id::INTEGER AS root, id, slot
FROM (FROM $coded.marked_lines WHERE $in_scope)
JOIN (
    SELECT $coded.baskets.key, (row_number() OVER ($per_segment))::INTEGER AS slot
    FROM (SELECT DISTINCT $coded.baskets.key FROM $coded.baskets.lines WHERE $in_scope)
) USING ($coded.baskets.key);

-- table merged_baskets(coded, n_items): Merging identical baskets
-- A row is a set of items with one binary digit of the number of baskets that hold just those: it stands for 2^plane of them.
SELECT held, plane
FROM (
    SELECT held, count(*) AS n, unnest(range(length(bin(count(*))))) AS plane
    FROM (SELECT bitstring_agg(id, 0, $n_items) AS held FROM $coded.marked_lines GROUP BY basket)
    GROUP BY held
)
WHERE (n >> plane) & 1 = 1;

-- view plane_sizes(merged_baskets)
-- A row is a plane with the bytes that its slots take.
SELECT plane, (count(*) + 7) // 8 AS n_bytes FROM $merged_baskets GROUP BY plane;

-- view merged_slots(merged_baskets, plane_starts, n_items)
-- A row is an item in a merged basket. Each plane's slots begin at its own byte of one family of bitmaps.
SELECT 0 AS root, unnest(list_filter(range($n_items + 1), lambda id: get_bit(held, id::INTEGER) = 1))::INTEGER AS id, slot
FROM (SELECT held, (8 * $plane_starts[plane + 1] + row_number() OVER (PARTITION BY plane))::INTEGER AS slot FROM $merged_baskets);

-- view bitmaps(slots, least)
-- A row is an item with a bit for each slot of its root, and the number of its baskets that have no slot.
--
-- bitstring_agg takes only constant bounds, so a bitmap is made at the next size up, cut, and filled up to its root's.
SELECT root, id, (bytes || repeat('\x00'::BLOB, max(octet_length(bytes)) OVER (PARTITION BY root) - octet_length(bytes)))::BIT AS bitmap, n_alone
FROM (
    SELECT
        root,
        id,
        (CASE
            WHEN last <= 256 THEN list_aggregate(slots, 'bitstring_agg', 1, 256)
            WHEN last <= 4096 THEN list_aggregate(slots, 'bitstring_agg', 1, 4096)
            WHEN last <= 65536 THEN list_aggregate(slots, 'bitstring_agg', 1, 65536)
            WHEN last <= 1048576 THEN list_aggregate(slots, 'bitstring_agg', 1, 1048576)
            WHEN last <= 16777216 THEN list_aggregate(slots, 'bitstring_agg', 1, 16777216)
            WHEN last <= 134217728 THEN list_aggregate(slots, 'bitstring_agg', 1, 134217728)
            WHEN last IS NOT NULL THEN list_aggregate(slots, 'bitstring_agg', 1, 999999992)
        END::BLOB)[:(last + 7) // 8] AS bytes,
        n_alone
    FROM (
        SELECT root, id, list(slot) AS slots, max(slot) AS last, count(*) - count(slot) AS n_alone
        FROM $slots
        GROUP BY root, id
        HAVING count(*) >= $least
    )
);

-- view paired_slots(lists, known_pairs, in_scope, most_few_items)
-- A row is an item of a known pair in a basket, where the baskets with two such items are the numbered slots.
SELECT 0 AS root, unnest(ids) AS id, slot
FROM (
    SELECT ids, (row_number() OVER ())::INTEGER AS slot
    FROM (
        SELECT list_filter(ids, lambda id: get_bit(is_paired, id) = 1) AS ids
        FROM $lists, (
            SELECT bitstring_agg(id, 0, $most_few_items) AS is_paired
            FROM (SELECT unnest([root, id]) AS id FROM $known_pairs WHERE $in_scope)
        )
        WHERE $in_scope
        LIMIT ALL
    )
    WHERE len(ids) > 1
);

-- view paired_bitmaps(known_pairs, item_bitmaps)
-- A row is a known pair with a bit for each slot that holds both of its items.
SELECT pair.root, pair.id, one.bitmap & other.bitmap AS bitmap, 0 AS n_alone
FROM $known_pairs AS pair
JOIN $item_bitmaps AS one ON one.id = pair.root
JOIN $item_bitmaps AS other ON other.id = pair.id;

-- view rooted_slots(likely_tails)
-- A row is a partner in a basket, where each root's baskets are the numbered slots of one family of bitmaps.
--
-- A rare root has few baskets, so its bitmaps stay short and well filled however sparse the data is. A basket
-- with just one partner holds nothing longer than a pair, and needs no slot.
SELECT root, unnest(tail) AS id, slot
FROM (
    SELECT root, tail, CASE WHEN family > 0 THEN (row_number() OVER (PARTITION BY family))::INTEGER END AS slot
    FROM (SELECT root, tail, CASE len(tail) WHEN 0 THEN 0 WHEN 1 THEN -root ELSE root END AS family FROM $likely_tails)
    WHERE family <> 0
);

-- table first_level(bitmaps, coded, is_implied, kernel): Building bitmaps
-- A row is a frequent itemset with its bitmap: a single item under a segment's root, else a root and a partner.
--
-- Siblings share `parent` and differ in their last item. `mask` marks the wanted baskets, if only some are.
SELECT parent, key, ids, n, id, code, $is_implied AS is_implied, id AS place, bitmap $kernel.carried
FROM (
    SELECT
        coalesce(root.code, (-bits.root)::UBIGINT) AS parent,
        xor(coalesce(root.code, 0::UBIGINT), last.code) AS key,
        CASE WHEN root.id IS NULL THEN [last.id] ELSE [root.id, last.id] END AS ids,
        coalesce($kernel.n_baskets, 0) + bits.n_alone AS n,
        last.id,
        last.code,
        bits.bitmap,
        last.min_count,
        marked.mask
    FROM $bitmaps AS bits
    JOIN $coded.items AS last ON last.id = bits.id
    LEFT JOIN $coded.items AS root ON root.id = bits.root
    LEFT JOIN (SELECT root, bitmap AS mask FROM $bitmaps WHERE id = 0 AND $coded.is_constrained) AS marked ON marked.root = bits.root
    LIMIT ALL
)
WHERE $kernel.is_frequent;

-- expression extendable(least)
-- The rows of a level, but for implied items where one itemset has several. See count/condensed.sql.
(FROM level WHERE NOT (is_implied AND parent IN (SELECT parent FROM level WHERE is_implied GROUP BY parent HAVING count(*) >= $least)))

-- view next_level(heads, others, in_block, carried, kernel)
-- A row is a frequent itemset made of two siblings: the head, and the last item of the other.
--
-- An item that is in all of its parent's baskets (`is_implied`) changes no count. Such siblings take the first places,
-- so that as heads they meet only each other, and need no bitmap.
-- Each LIMIT keeps DuckDB from working a bitmap out again for the filter above it.
SELECT
    parent, key, ids || [id] AS ids, n, id, code, n = n_parent AS is_implied, CASE WHEN is_implied THEN -id ELSE id END AS place,
    CASE WHEN NOT is_implied THEN bitmap END AS bitmap $carried
FROM (
    SELECT *, coalesce(n_known, $kernel.n_baskets) AS n
    FROM (
        SELECT
            head.key AS parent,
            xor(head.key, other.code) AS key,
            head.ids,
            other.id,
            other.code,
            head.n AS n_parent,
            CASE WHEN other.is_implied THEN head.n END AS n_known,
            head.bitmap & other.bitmap AS bitmap
            $carried
        FROM $heads AS head
        JOIN (SELECT * EXCLUDE (key, ids $carried) FROM $others) AS other
            ON other.parent = head.parent $in_block AND other.place < head.place
        WHERE len(head.ids) < $kernel.search.max_length
        LIMIT ALL
    )
    LIMIT ALL
)
WHERE n_known IS NOT NULL OR ($kernel.is_frequent);

-- shared in_blocks(first_level)
-- A row is an itemset of the first level, in a block of eight siblings.
SELECT *, (row_number() OVER (PARTITION BY parent ORDER BY place ASC) - 1) // 8 AS block FROM $first_level;

-- view promising_heads(in_blocks, kernel)
-- A row is an itemset with a block of its siblings that it shares enough baskets with, taken all together.
--
-- In sparse data few siblings are frequent together, so one test spares eight.
SELECT * EXCLUDE (most)
FROM (
    SELECT
        head.* REPLACE (blocks.block AS block),
        CASE WHEN blocks.block = head.block THEN head.n ELSE bit_count(head.bitmap & blocks.bitmap) END AS most
    FROM $in_blocks AS head
    JOIN (SELECT parent, block, bit_or(bitmap) AS bitmap FROM $in_blocks GROUP BY parent, block) AS blocks
        ON blocks.parent = head.parent AND blocks.block <= head.block
    LIMIT ALL
)
WHERE most >= $kernel.lowest_count;

-- table levels(first_level, goes_on, next_level, most): Growing itemsets
-- A row is a frequent itemset. Each round of the recursion adds one item; it stops at $most rows.
WITH RECURSIVE level AS (
    FROM $first_level WHERE $goes_on
    UNION ALL
    ($next_level LIMIT $most)
)
SELECT key, ids, n FROM level LIMIT $most;

-- view sampled_heads(kernel)
-- A row is one of about 300 itemsets of a level, weighted to stand for them all; of fewer if each has very many siblings.
--
-- An itemset with many siblings to join has far more descendants, so it is more likely to be drawn.
SELECT * EXCLUDE (n_others, size, chance) REPLACE (weight / chance AS weight)
FROM (
    SELECT *, least(1, least(300, 5 + 3e5 / max(n_others) OVER ()) * size / sum(size) OVER ()) AS chance
    FROM (SELECT *, row_number() OVER (PARTITION BY parent ORDER BY place ASC) - 1 AS n_others, weight * pow(n_others, 3) AS size FROM $kernel.extendable)
    WHERE size > 0
    QUALIFY sum(weight) OVER () < 100e0 * $kernel.search.itemset_limit
)
WHERE hash(ids::VARCHAR) < chance * pow(2e0, 64);

-- table estimate(first_level, goes_on, next_level)
-- One row: about how many frequent itemsets there are, from a few random paths down the search tree.
--
-- This is Knuth's estimator of a tree's size. It lets a flood be refused before its memory is taken.
WITH RECURSIVE level AS (
    SELECT *, 1e0 AS weight FROM $first_level WHERE $goes_on
    UNION ALL
    ($next_level)
)
SELECT coalesce(sum(weight), 0) AS n_itemsets FROM level;
