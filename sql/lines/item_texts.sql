-- An item that was read as an integer, with the text that the file has for it.
SELECT number, CAST(number AS VARCHAR) AS item
FROM (SELECT item AS number FROM $rows GROUP BY item)
