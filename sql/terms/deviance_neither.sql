-- O ln(O / E) - O + E for the cell n_neither, which is never negative.
--
-- Computed as in deviance_both.sql.
SELECT CASE
    WHEN n_neither = 0 THEN chance_neither
    WHEN abs(both_surplus) < 1e-4 * chance_neither
        THEN both_surplus * both_surplus / chance_neither
            * (6 - 2 * both_surplus / chance_neither
                + power(both_surplus / chance_neither, 2)) / 12
    ELSE n_neither * ln(n_neither / chance_neither)
        - chance_neither * (n_neither / chance_neither - 1)
END
