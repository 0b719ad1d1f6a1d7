-- A row is a set that the given rules need counted, with its rarest item first.
--
-- Had two sets drawn the same key, their items together would no longer give that key.
SELECT key, list(id ORDER BY id DESC) AS ids, CAST(count(*) AS INTEGER) AS length, bit_xor(code) = key AS is_one_set
FROM (SELECT DISTINCT key, id, code FROM $set_items AS member) AS distinct_member
GROUP BY key
