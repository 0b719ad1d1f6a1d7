-- A row is one word of a frequent itemset that is made of two siblings: the head, and the last item of the other.
SELECT parent, key, list_append(ids, id) AS ids, id, min_count, word, bits, n, word = first_word AS is_first
FROM (
    SELECT
        *,
        sum(bit_count(bits)) OVER (PARTITION BY key) AS n,
        sum($wanted_bits) OVER (PARTITION BY key) AS n_wanted,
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
WHERE n_wanted >= min_count
