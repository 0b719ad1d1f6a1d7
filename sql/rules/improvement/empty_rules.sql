-- A row is a rule with nothing before its consequent. `best` is the highest confidence of a rule or any shorter one.
SELECT DISTINCT
    xor(consequent_key, consequent_key) AS antecedent_key,
    consequent_key,
    CAST(NULL AS DOUBLE) AS best_shorter,
    CAST(n_consequent AS DOUBLE) / n_baskets AS best
FROM $rules AS rule
