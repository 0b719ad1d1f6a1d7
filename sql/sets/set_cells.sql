-- A row is a set with its number of baskets in one cell, where it has any.
SELECT key, word >> 32 AS cell_id, CAST(sum(bit_count(bits)) AS BIGINT) AS n
FROM $set_words AS held
GROUP BY 1, 2
