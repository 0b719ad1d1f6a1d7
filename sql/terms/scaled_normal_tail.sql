-- The two-sided normal tail beyond z times exp(z * z / 2), a factor that never underflows.
--
-- This is erfcx(z / sqrt(2)), as a ratio of polynomials of degree 6 and 7 that is exact at z = 0 and has a
-- relative error under 1e-10 for every z. tests/formulas/fit_normal_tail.py fits the coefficients.
SELECT ((((((5.63287363797535e-4
    * absolute_z + 8.41296211549104e-3)
    * absolute_z + 6.09949787406675e-2)
    * absolute_z + 2.67069258645454e-1)
    * absolute_z + 7.39317625554664e-1)
    * absolute_z + 1.23436716758031e0)
    * absolute_z + 1e0)
/ (((((((7.05976016407053e-4
    * absolute_z + 1.05440843704595e-2)
    * absolute_z + 7.71518424500509e-2)
    * absolute_z + 3.45265952139897e-1)
    * absolute_z + 1.00162450591111e0)
    * absolute_z + 1.86081988973897e0)
    * absolute_z + 2.03225172880348e0)
    * absolute_z + 1e0)
