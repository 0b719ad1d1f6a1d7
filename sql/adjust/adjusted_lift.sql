-- A row is a rule with its count divided by the count that an adjustment expects.
SELECT
    *,
    CASE
        WHEN expected > 0 THEN n_both / expected
        WHEN n_both > 0 THEN CAST('Infinity' AS DOUBLE)
    END AS adjusted_lift
FROM (SELECT *, $expected AS expected FROM $rules AS rule) AS adjusted
