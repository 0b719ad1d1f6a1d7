-- O ln(O / E) - O + E for the cell n_consequent_only, which is never negative.
--
-- Computed as in deviance_both.sql.
SELECT CASE
    WHEN n_consequent_only = 0 THEN chance_consequent_only
    WHEN abs(both_surplus) < 1e-4 * chance_consequent_only
        THEN both_surplus * both_surplus / chance_consequent_only
            * (6 + 2 * both_surplus / chance_consequent_only
                + power(both_surplus / chance_consequent_only, 2)) / 12
    ELSE n_consequent_only * ln(n_consequent_only / chance_consequent_only)
        - chance_consequent_only * (n_consequent_only / chance_consequent_only - 1)
END
