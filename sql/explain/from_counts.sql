-- One row: a rule known by its four counts. Nothing was searched, so each direction gets half of alpha.
SELECT
    antecedent, consequent,
    CAST($n_both AS BIGINT) AS n_both,
    CAST($n_antecedent AS BIGINT) AS n_antecedent,
    CAST($n_consequent AS BIGINT) AS n_consequent,
    CAST($n_baskets AS BIGINT) AS n_baskets,
    ln(CAST($alpha AS DOUBLE) / 2) AS log_alpha,
    CAST(NULL AS VARCHAR) AS obstacle
FROM $asked AS rule
