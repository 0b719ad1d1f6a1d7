-- The chance of a chi_square at least this large under independence, not corrected for the search.
-- range: 0 to 1
-- independence: 1
-- reference: Pearson (1900)
--
-- The tail with one degree of freedom. Past 1400 it is below 3e-306 and is given as 0, because PostgreSQL
-- raises an error on underflow; log10_p goes on from there.
SELECT CASE
    WHEN chi_square <= 1400 THEN exp(chi_square / -2) * scaled_normal_tail
    WHEN chi_square > 1400 THEN 0e0
END
