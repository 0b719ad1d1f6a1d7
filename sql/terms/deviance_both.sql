-- O ln(O / E) - O + E for the cell n_both, which is never negative.
--
-- Near O = E a series replaces the two terms, which would cancel. Elsewhere both terms use the same rounded O
-- / E, so that its rounding error drops out.
SELECT CASE
    WHEN n_both = 0 THEN chance_both
    WHEN abs(both_surplus) < 1e-4 * chance_both
        THEN both_surplus * both_surplus / chance_both
            * (6 - 2 * both_surplus / chance_both
                + power(both_surplus / chance_both, 2)) / 12
    ELSE n_both * ln(n_both / chance_both)
        - chance_both * (n_both / chance_both - 1)
END
