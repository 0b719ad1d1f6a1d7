-- A row is a result with an id that depends on its items and its segment alone, so every run gives the same one.
--
-- Two commas in a row occur nowhere else outside quotes, so different rows never have the same text.
SELECT *, md5($texts || coalesce(',,' || CAST($segment AS VARCHAR), '')) AS flat_id FROM $rows AS result
