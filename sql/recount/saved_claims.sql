-- A row is a distinct saved rule with what it claims: that its sides attract, unless its counts say they avoid.
SELECT
    $segment_columns antecedent, consequent,
    coalesce(cross_difference < 0, false) AS claims_negative,
    confidence AS saved_confidence,
    lift AS saved_lift
FROM $saved_rules AS rule
QUALIFY row_number() OVER (
    PARTITION BY $segment_columns antecedent, consequent ORDER BY n_baskets DESC, n_both DESC, n_antecedent DESC, n_consequent DESC
) = 1
