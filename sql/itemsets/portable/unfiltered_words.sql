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
        sum($wanted_bits) OVER (PARTITION BY root, id) AS n_wanted,
        min(word) OVER (PARTITION BY root, id) AS first_word
    FROM (
        SELECT root, id, word, bit_or(flag) AS bits
        FROM (SELECT root, word, flag, unnest(tail) AS id FROM $slots AS slot) AS line
        GROUP BY root, id, word
    ) AS pair
) AS held
JOIN $items AS one ON one.id = held.root
JOIN $items AS other ON other.id = held.id
WHERE held.n_wanted >= one.min_count
