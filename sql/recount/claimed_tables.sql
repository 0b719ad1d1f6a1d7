-- A row is a distinct 2x2 table of the recounted rules, turned so that its upper tail is the one that the rule claims.
--
-- A negative rule is a positive one for the absence of its consequent.
SELECT
    claims_negative, n_both AS own_both, n_consequent AS own_consequent,
    CASE WHEN claims_negative THEN n_antecedent - n_both ELSE n_both END AS n_both,
    n_antecedent,
    CASE WHEN claims_negative THEN n_baskets - n_consequent ELSE n_consequent END AS n_consequent,
    n_baskets
FROM (SELECT DISTINCT claims_negative, n_both, n_antecedent, n_consequent, n_baskets FROM $rules AS rule) AS counts
