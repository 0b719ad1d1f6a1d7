-- A share as text, with decimals only where it is near 0 or 1.
CASE
    WHEN $share IN (0, 1) OR ($share >= 0.0995e0 AND $share < 0.995e0) THEN CAST(CAST(floor($share * 100 + 0.5e0) AS BIGINT) AS VARCHAR)
    WHEN $share >= 0.9995e0 THEN 'over 99.9'
    WHEN $share >= 0.00995e0 THEN CAST(CAST($share * 100 AS DECIMAL(9, 1)) AS VARCHAR)
    WHEN $share >= 0.0001e0 THEN CAST(CAST($share * 100 AS DECIMAL(9, 2)) AS VARCHAR)
    ELSE 'under 0.01'
END || '%'
