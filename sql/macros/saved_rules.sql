-- A row is a rule that `recommend` is given, with no measure but its counts.
SELECT
    antecedent, consequent, $segment AS segment,
    n_both::BIGINT AS n_both, n_antecedent::BIGINT AS n_antecedent,
    n_consequent::BIGINT AS n_consequent, n_baskets::BIGINT AS n_baskets
FROM $rows AS source
