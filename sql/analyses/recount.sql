-- `rules --recount`: test what each saved rule claims on other baskets.

-- view claimed_tables(rules)
-- A row is a distinct 2x2 table of the recounted rules, turned so that its upper tail is the one that the rule claims.
--
-- A negative rule is a positive one for the absence of its consequent.
SELECT
    claims_negative, n_both AS own_both, n_consequent AS own_consequent,
    CASE WHEN claims_negative THEN n_antecedent - n_both ELSE n_both END AS n_both,
    n_antecedent,
    CASE WHEN claims_negative THEN n_baskets - n_consequent ELSE n_consequent END AS n_consequent,
    n_baskets
FROM (SELECT DISTINCT claims_negative, n_both, n_antecedent, n_consequent, n_baskets FROM $rules AS rule) AS counts;

-- table holm(rules.*, claimed_tables, alpha): Testing rules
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
) AS corrected;

-- view saved_claims(rules, segment_columns)
-- A row is a distinct saved rule with what it claims: that its sides attract, unless its counts say they avoid.
SELECT
    $segment_columns antecedent, consequent,
    coalesce(cross_difference < 0, false) AS claims_negative,
    confidence AS saved_confidence,
    lift AS saved_lift
FROM $rules AS rule
QUALIFY row_number() OVER (
    PARTITION BY $segment_columns antecedent, consequent ORDER BY n_baskets DESC, n_both DESC, n_antecedent DESC, n_consequent DESC
) = 1;

-- view tally(rules)
-- One row: how the saved rules fared.
SELECT
    count(*) AS n_recounted,
    count(*) FILTER (WHERE significant) AS n_confirmed,
    count(*) FILTER (WHERE n_both = 0) AS n_absent
FROM $rules AS rule;
