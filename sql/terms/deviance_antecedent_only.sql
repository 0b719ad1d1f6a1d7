-- O ln(O / E) - O + E for the cell n_antecedent_only, which is never negative.
--
-- Computed as in deviance_both.sql.
SELECT CASE
    WHEN n_antecedent_only = 0 THEN chance_antecedent_only
    WHEN abs(both_surplus) < 1e-4 * chance_antecedent_only
        THEN both_surplus * both_surplus / chance_antecedent_only
            * (6 + 2 * both_surplus / chance_antecedent_only
                + power(both_surplus / chance_antecedent_only, 2)) / 12
    ELSE n_antecedent_only * ln(n_antecedent_only / chance_antecedent_only)
        - chance_antecedent_only * (n_antecedent_only / chance_antecedent_only - 1)
END
