-- A number of baskets as text: with a decimal if it is small, and with commas if it is large.
CASE
    WHEN $n = floor($n) AND $n < 10 THEN CAST(CAST($n AS BIGINT) AS VARCHAR)
    WHEN $n < 0.05e0 THEN 'almost none'
    WHEN $n < 10 THEN CAST(CAST($n AS DECIMAL(9, 1)) AS VARCHAR)
    WHEN $n < 999.5e0 THEN $digits
    WHEN $n < 999999.5e0 THEN left($digits, length($digits) - 3) || ',' || right($digits, 3)
    ELSE CAST(CAST($n / 1e6 AS DECIMAL(20, 2)) AS VARCHAR) || ' million'
END
