-- A row is a rule with its critical value and the cells of its two tables.
SELECT
    rule.*,
    allowed.log_allowance + ln(CAST(n_both_before + n_both_after AS DOUBLE)) AS log_alpha,
    n_both_before AS a,
    n_antecedent_before - n_both_before AS b,
    n_consequent_before - n_both_before AS c,
    n_baskets_before - n_antecedent_before - n_consequent_before + n_both_before AS d,
    n_both_after AS e,
    n_antecedent_after - n_both_after AS f,
    n_consequent_after - n_both_after AS g,
    n_baskets_after - n_antecedent_after - n_consequent_after + n_both_after AS h
FROM $paired AS rule
JOIN $allowances AS allowed ON allowed.length = rule.length
