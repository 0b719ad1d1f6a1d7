-- The kernel for any engine. Baskets become sorted lists, frequent pairs get 64-bit words with a bit for each
-- basket, and each level joins the words of siblings.

-- table basket_lists(coded, is_wanted, spread): Collecting baskets
-- A row is a basket as its distinct ids, commonest first. `spread` scatters baskets over a cluster.
SELECT ids, $is_wanted AS is_wanted, spread
FROM (
    SELECT list(DISTINCT id ORDER BY id ASC) AS ids, $spread AS spread FROM $coded.marked_lines AS line GROUP BY $coded.baskets.key
) AS basket;

-- view tails(in_scope, kernel)
-- A row is one item of a basket, the root, with the commoner items beside it.
--
-- Every itemset belongs to the root that is its rarest item.
SELECT ids[place] AS root, ids[1:place - 1] AS tail, is_wanted, spread
FROM (SELECT *, unnest(generate_series(2, array_length(ids))) AS place FROM $kernel.lists AS basket) AS line
WHERE $in_scope;

-- view pair_counts(tails, kernel, lowest_count)
-- A row is a pair that may be frequent, with its number of baskets and of wanted baskets.
SELECT root, id, count(*) AS n, $kernel.count_wanted AS n_wanted
FROM (SELECT root, is_wanted, unnest(tail) AS id FROM $tails AS line) AS meeting
GROUP BY root, id
HAVING count(*) >= $lowest_count;

-- table singles(coded, kernel)
-- A row is a frequent item, as an itemset. All of them are siblings under the root 0.
SELECT 0 AS root, CAST(0 AS BIGINT) AS parent, known.code AS key, [known.id] AS ids, known.id, single.n, known.min_count
FROM (
    SELECT id, count(*) AS n, $kernel.count_wanted AS n_wanted
    FROM (SELECT is_wanted, unnest(ids) AS id FROM $kernel.lists AS basket) AS line
    GROUP BY id
) AS single
JOIN $coded.items AS known ON known.id = single.id
WHERE single.n_wanted >= known.min_count;

-- table itemsets(counted, coded): Naming itemsets
-- A row is a frequent itemset with its items in order.
SELECT member.key, member.ids, member.n, array_length(member.ids) AS length, list(known.item ORDER BY known.item ASC) AS items
FROM (SELECT key, ids, n, unnest(ids) AS id FROM $counted AS itemset) AS member
JOIN $coded.items AS known ON known.id = member.id
GROUP BY member.key, member.ids, member.n;

-- table pairs(pair_counts, kernel): Counting pairs
-- A row is a frequent pair. Pairs with one root are siblings.
SELECT
    pair.root, one.key AS parent, xor(one.key, other.key) AS key, [one.id, other.id] AS ids,
    pair.id, pair.n, one.min_count
FROM $pair_counts AS pair
JOIN $kernel.singles AS one ON one.id = pair.root
JOIN $kernel.singles AS other ON other.id = pair.id
WHERE pair.n_wanted >= one.min_count;

-- view lanes(tails, siblings)
-- A row is a tail that could hold two siblings, in one of its root's lanes.
--
-- A common root has many lanes, so that no machine of a cluster has to number all of its baskets.
SELECT line.*, (line.spread & 2147483647) % family.n_lanes AS lane
FROM $tails AS line
JOIN (
    SELECT root, 1 + CAST(sum(n) AS BIGINT) // 500000 AS n_lanes
    FROM $siblings AS sibling
    GROUP BY root
    HAVING count(*) > 1
) AS family ON family.root = line.root
WHERE array_length(line.tail) > 1;

-- view slots(lanes)
-- A row is a tail with its own bit in one of its root's 64-bit words. Odd words hold the wanted baskets.
--
-- A rare root has few baskets, so its words are few and well filled however sparse the data is.
SELECT
    root, tail,
    (CAST(lane AS BIGINT) * 1073741824 + place // 64) * 2 + CASE WHEN is_wanted THEN 1 ELSE 0 END AS word,
    CAST(1 AS BIGINT) << CAST(place % 64 AS INTEGER) AS flag
FROM (
    SELECT *, row_number() OVER (PARTITION BY root, lane, is_wanted ORDER BY array_length(tail) ASC, spread ASC) - 1 AS place
    FROM $lanes AS line
) AS numbered;

-- table first_words(slots, siblings): Building bitmaps
-- A row is an itemset with a bit for each basket of one word that holds it and could hold a longer one.
SELECT sibling.parent, sibling.key, sibling.ids, sibling.id, sibling.min_count, held.word, held.bits
FROM (
    SELECT line.root, line.id, line.word, bit_or(line.flag) AS bits
    FROM (SELECT root, word, flag, unnest(tail) AS id FROM $slots AS slot) AS line
    JOIN $siblings AS frequent ON frequent.root = line.root AND frequent.id = line.id
    GROUP BY line.root, line.word, line.id
) AS held
JOIN $siblings AS sibling ON sibling.root = held.root AND sibling.id = held.id;

-- view unfiltered_lanes(tails)
-- A row is any tail in one of its root's lanes. Ids start with the commonest item, which needs the most lanes.
SELECT *, (spread & 2147483647) % (1 + 256 // root) AS lane FROM $tails AS line;

-- view level(words)
-- A row is a frequent itemset, taken from the first of its words.
SELECT parent, key, ids, id, n FROM $words AS held WHERE is_first;

-- table unfiltered_words(slots, coded, kernel)
-- A row is one word of a frequent pair, found in a single pass: words for all pairs, then their counts.
--
-- That is more work than counting the pairs first, but less than Spark would do to count them at every use.
SELECT
    one.code AS parent, xor(one.code, other.code) AS key, [one.id, other.id] AS ids, other.id, one.min_count,
    held.word, held.bits, held.n, held.word = held.first_word AS is_first
FROM (
    SELECT
        *,
        sum(bit_count(bits)) OVER (PARTITION BY root, id) AS n,
        sum($kernel.wanted_bits) OVER (PARTITION BY root, id) AS n_wanted,
        min(word) OVER (PARTITION BY root, id) AS first_word
    FROM (
        SELECT root, id, word, bit_or(flag) AS bits
        FROM (SELECT root, word, flag, unnest(tail) AS id FROM $slots AS slot) AS line
        GROUP BY root, id, word
    ) AS pair
) AS held
JOIN $coded.items AS one ON one.id = held.root
JOIN $coded.items AS other ON other.id = held.id
WHERE held.n_wanted >= one.min_count;

-- table next_words(words, heads, kernel): Growing itemsets
-- A row is one word of a frequent itemset that is made of two siblings: the head, and the last item of the other.
SELECT parent, key, list_append(ids, id) AS ids, id, min_count, word, bits, n, word = first_word AS is_first
FROM (
    SELECT
        *,
        sum(bit_count(bits)) OVER (PARTITION BY key) AS n,
        sum($kernel.wanted_bits) OVER (PARTITION BY key) AS n_wanted,
        min(word) OVER (PARTITION BY key) AS first_word
    FROM (
        SELECT
            head.key AS parent, xor(xor(head.key, head.parent), other.key) AS key,
            head.ids, other.id, head.min_count, head.word, head.bits & other.bits AS bits
        FROM $heads AS head
        JOIN $words AS other ON other.parent = head.parent AND other.word = head.word
        WHERE other.id < head.id AND (head.bits & other.bits) <> 0
    ) AS shared
) AS summed
WHERE n_wanted >= min_count;

-- view seed_words(words)
-- A row is a word of a pair, with the columns of later words. Pairs have a level of their own, so none is first.
SELECT parent, key, ids, id, min_count, word, bits, CAST(0 AS BIGINT) AS n, false AS is_first FROM $words AS held;

-- view stopped_words(words, going_on)
-- A row is a word of a frequent itemset, which has no bits left if that is not to be extended.
SELECT parent, held.key, ids, id, min_count, word, CASE WHEN kept.key IS NULL THEN 0 ELSE bits END AS bits, n, is_first
FROM $words AS held
LEFT JOIN (SELECT DISTINCT key FROM $going_on AS held) AS kept ON kept.key = held.key;

-- view shape(kernel)
-- One row: the figures by which the kernel chooses its way.
SELECT baskets.*, singles.*
FROM (
    SELECT
        count(*) AS n_baskets,
        coalesce(sum(array_length(ids)), 0) AS n_lines,
        coalesce(sum(CAST(array_length(ids) AS DOUBLE) * (array_length(ids) - 1) / 2), 0) AS n_pairs,
        coalesce(max(array_length(ids) - CASE WHEN ids[1] = 0 THEN 1 ELSE 0 END) FILTER (WHERE is_wanted), 0) AS widest
    FROM $kernel.lists AS basket
) AS baskets
CROSS JOIN (
    SELECT count(*) AS n_items, min(min_count) AS lowest_count, max(min_count) AS highest_count FROM $kernel.singles AS single
) AS singles;

-- view whole_baskets(kernel)
-- A row is a basket as the tail of the root 0, which stands for the empty itemset.
SELECT 0 AS root, ids AS tail, is_wanted, spread FROM $kernel.lists AS basket;

-- view outlook(level)
-- One row: how many itemsets a level has, how many the next may have, and at most how many can follow from it.
SELECT
    coalesce(sum(n_siblings), 0) AS n_itemsets,
    coalesce(sum(n_siblings * (n_siblings - 1) / 2), 0) AS n_candidates,
    coalesce(sum(pow(2e0, least(n_siblings, 100))), 0) AS most_to_come
FROM (SELECT CAST(count(*) AS DOUBLE) AS n_siblings FROM $level AS itemset GROUP BY parent) AS family;

-- shared ranked(weighted)
-- A row is an itemset with the number that it stands for, and a guess at how much follows from them.
--
-- An itemset with many siblings to join has far more descendants.
SELECT key, weight, weight * pow(CAST(row_number() OVER (PARTITION BY parent ORDER BY id ASC) - 1 AS DOUBLE), 3) AS promise
FROM $weighted AS itemset;

-- table sample(ranked, size): Estimating the size of the search
-- A row is one of a few itemsets of a level, weighted to stand for them all. Keys are random, so they cast the lots.
--
-- Following only these down is Knuth's estimator of a tree's size. It lets a flood be refused before it is stored.
SELECT key, weight / chance AS weight
FROM (
    SELECT key, weight, least(1e0, $size * promise / total.promises) AS chance
    FROM $ranked AS itemset
    CROSS JOIN (SELECT sum(promise) AS promises FROM $ranked AS every) AS total
    WHERE promise > 0
) AS drawn
WHERE (key & 1099511627775) < chance * 1099511627776;

-- view sampled_words(words, sample)
-- A row is a word of an itemset of the sample.
SELECT held.* FROM $words AS held JOIN $sample AS drawn ON drawn.key = held.key;

-- view weighted_children(level, sample)
-- A row is an itemset that follows from one of the sample, with that one's weight.
SELECT child.*, drawn.weight FROM $level AS child JOIN $sample AS drawn ON drawn.key = parent;
