-- A row is a saved rule with its sides as lists and its counts as numbers. An unreadable cell is NULL.
SELECT
    $antecedent AS antecedent,
    $consequent AS consequent,
    CAST($antecedent_label AS VARCHAR[]) AS antecedent_label,
    CAST($consequent_label AS VARCHAR[]) AS consequent_label,
    $segment AS segment,
    TRY_CAST($n_both AS BIGINT) AS n_both,
    TRY_CAST($n_antecedent AS BIGINT) AS n_antecedent,
    TRY_CAST($n_consequent AS BIGINT) AS n_consequent,
    TRY_CAST($n_baskets AS BIGINT) AS n_baskets
FROM $rows AS saved
