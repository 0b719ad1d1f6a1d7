-- The upper root of Wilson's 95% quadratic for n_both of n_antecedent, times n_antecedent + z * z.
--
-- The constants are z * z / 2, z and z * z / 4, where z is the 97.5% point of the normal distribution.
SELECT CASE
    WHEN n_antecedent > 0
        THEN CAST(n_both AS DOUBLE) + 1.9207294103470627e0
            + 1.959963984540054e0 * sqrt(confidence * n_antecedent_only + 0.9603647051735313e0)
END
