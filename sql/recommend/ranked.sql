-- A row is one of the best items that a basket lacks, as the place of its offer.
SELECT *
FROM (
    SELECT basket, place, row_number() OVER (PARTITION BY $basket_key ORDER BY place ASC) AS rank
    FROM $lacking AS item
) AS numbered
WHERE rank <= $top
