-- Steps in ClickHouse's own dialect. Each stands in for its namesake in sql/.

-- view tails(in_scope, kernel)
-- A row is one item of a basket, the root, with the commoner items beside it.
--
-- `ids[place]` would be nullable, which makes every later GROUP BY and join several times slower.
SELECT root, arraySlice(ids, 1, place - 1) AS tail, is_wanted, spread
FROM $kernel.lists AS basket
ARRAY JOIN ids AS root, arrayEnumerate(ids) AS place
WHERE place > 1 AND $in_scope;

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
-- A row is one word of a frequent itemset that is made of two siblings: the head, and the last item of the other.
--
-- Siblings are counted from lists, which is ten times faster than a join. Only those that are frequent together
-- are then joined. Small blocks keep the lists of a large family within memory.
SELECT
    head.key AS parent, found.key AS key, arrayPushBack(head.ids, other.id) AS ids, other.id AS id,
    head.min_count AS min_count, head.word AS word, bitAnd(head.bits, other.bits) AS bits, found.n AS n,
    toBool(head.word = min(head.word) OVER (PARTITION BY found.key)) AS is_first
FROM (
    SELECT
        bitXor(bitXor(head_key, parent), other_key) AS key, any(head_key) AS made_from,
        toInt64(sum(bitCount(bitAnd(head_bits, other_bits)))) AS n,
        if($kernel.coded.is_constrained, toInt64(sumIf(bitCount(bitAnd(head_bits, other_bits)), word % 2 = 1)), n) AS n_wanted
    FROM (
        SELECT
            parent, word, head_key, head_bits,
            arraySlice(family.2, 1, place - 1) AS other_keys, arraySlice(family.3, 1, place - 1) AS others_bits
        FROM (SELECT parent, word, arraySort(groupArray((id, key, bits))) AS family FROM $words AS held GROUP BY parent, word)
        ARRAY JOIN family.2 AS head_key, family.3 AS head_bits, arrayEnumerate(family) AS place
        WHERE place > 1 AND head_key IN (SELECT key FROM $heads)
    )
    ARRAY JOIN other_keys AS other_key, others_bits AS other_bits
    WHERE bitAnd(head_bits, other_bits) <> 0
    GROUP BY key
    HAVING n_wanted >= (SELECT min(min_count) FROM $heads)
    SETTINGS max_block_size = 8192
) AS found
JOIN $heads AS head ON head.key = found.made_from
JOIN $words AS other ON other.key = bitXor(bitXor(found.key, head.key), head.parent) AND other.word = head.word
WHERE found.n_wanted >= head.min_count AND bitAnd(head.bits, other.bits) <> 0;
