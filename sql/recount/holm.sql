-- A row is a recounted rule with its exact p-value after Holm's (1979) correction for the number of rules.
SELECT *, holm_p <= $alpha AS significant
FROM (
    SELECT *, least(1e0, max(scaled_p) OVER (ORDER BY claim_p ASC NULLS LAST)) AS holm_p
    FROM (
        -- The multiplier is the number of p-values that are no smaller.
        SELECT *, claim_p * count(*) OVER (ORDER BY claim_p DESC NULLS LAST) AS scaled_p
        FROM (
            SELECT rule.*, coalesce(tested.fisher_p, 1e0) AS claim_p
            FROM $rules AS rule
            JOIN $claimed_tables AS tested
                ON tested.claims_negative = rule.claims_negative AND tested.own_both = rule.n_both
                AND tested.n_antecedent = rule.n_antecedent AND tested.own_consequent = rule.n_consequent
                AND tested.n_baskets = rule.n_baskets
        ) AS claimed
    ) AS scaled
) AS corrected
