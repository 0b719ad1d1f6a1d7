-- One row: the rule to explain, with each side sorted and no item twice.
SELECT
    (SELECT list(item ORDER BY item ASC) FROM (SELECT DISTINCT item FROM (SELECT unnest($antecedent) AS item) AS typed) AS side)
        AS antecedent,
    (SELECT list(item ORDER BY item ASC) FROM (SELECT DISTINCT item FROM (SELECT unnest($consequent) AS item) AS typed) AS side)
        AS consequent
