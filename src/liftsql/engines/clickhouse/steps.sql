-- Steps in ClickHouse's own dialect. Each stands in for its namesake in sql/.

-- view tails(in_scope, kernel)
-- A row is one item of a basket, the root, with the commoner items beside it.
--
-- `ids[place]` would be nullable, which makes every later GROUP BY and join several times slower.
SELECT root, arraySlice(ids, 1, place - 1) AS tail, is_wanted, spread
FROM $kernel.lists AS basket
ARRAY JOIN ids AS root, arrayEnumerate(ids) AS place
WHERE place > 1 AND $in_scope;

-- view pair_counts(tails, kernel, lowest_count)
-- A row is a pair that may be frequent.
SELECT root, id, toInt64(count()) AS n, toInt64($kernel.count_wanted) AS n_wanted
FROM $tails AS line ARRAY JOIN tail AS id
GROUP BY root, id
HAVING count() >= $lowest_count;

-- view lanes(tails, siblings)
-- A row is a tail that holds two siblings or more, and nothing else. One server needs only one lane.
SELECT root, kept AS tail, is_wanted, spread, 0 AS lane
FROM (
    SELECT
        root, is_wanted, spread,
        arrayFilter(one -> root * 4294967296 + one IN (SELECT root * 4294967296 + id FROM $siblings), tail) AS kept
    FROM $tails AS line
    WHERE root IN (SELECT root FROM $siblings GROUP BY root HAVING count() > 1)
) AS filtered
WHERE length(kept) > 1;

-- table next_words(words, heads, kernel): Growing itemsets
-- A row is one word of a frequent itemset that is made of two siblings. Here every itemset must be a head.
--
-- Siblings are counted from lists, which is ten times faster than a join. Only those that are frequent together
-- are then joined. Small blocks keep the lists of a large family within memory.
SELECT
    if(one.id > other.id, one.key, other.key) AS parent, found.key AS key,
    arrayPushBack(if(one.id > other.id, one.ids, other.ids), least(one.id, other.id)) AS ids,
    least(one.id, other.id) AS id, one.min_count AS min_count, one.word AS word,
    bitAnd(one.bits, other.bits) AS bits, found.n AS n,
    toBool(one.word = min(one.word) OVER (PARTITION BY found.key)) AS is_first
FROM (
    SELECT
        bitXor(bitXor(one_key, parent), other_key) AS key, any(one_key) AS made_from,
        toInt64(sum(bitCount(bitAnd(one_bits, other_bits)))) AS n,
        if($kernel.coded.is_constrained, toInt64(sumIf(bitCount(bitAnd(one_bits, other_bits)), word % 2 = 1)), n) AS n_wanted
    FROM (
        SELECT
            parent, word, one_key, one_bits,
            arraySlice(keys, 1, place - 1) AS earlier_keys, arraySlice(all_bits, 1, place - 1) AS earlier_bits
        FROM (SELECT parent, word, groupArray(key) AS keys, groupArray(bits) AS all_bits FROM $words GROUP BY parent, word)
        ARRAY JOIN keys AS one_key, all_bits AS one_bits, arrayEnumerate(keys) AS place
    )
    ARRAY JOIN earlier_keys AS other_key, earlier_bits AS other_bits
    WHERE bitAnd(one_bits, other_bits) <> 0
    GROUP BY key
    HAVING n_wanted >= (SELECT min(min_count) FROM $words)
    SETTINGS max_block_size = 8192
) AS found
JOIN $heads AS one ON one.key = found.made_from
JOIN $words AS other ON other.key = bitXor(bitXor(found.key, one.key), one.parent) AND other.word = one.word
WHERE found.n_wanted >= one.min_count AND bitAnd(one.bits, other.bits) <> 0;
