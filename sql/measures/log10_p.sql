-- The base-10 logarithm of p_value, which stays finite where p_value is too small for a DOUBLE.
-- range: -infinity to 0
-- independence: 0
-- reference: Pearson (1900)
SELECT (ln(scaled_normal_tail) - chi_square / 2) / 2.302585092994046e0
