-- The information that the two sides share, divided by the smaller of their entropies.
-- range: 0 to 1
-- independence: 0
-- reference: Tan, Kumar and Srivastava (2004)
--
-- With m the smallest margin and u = n / (n - m), n times the entropy is m * (ln(n / m) + ln(u) / (u - 1)), a
-- form that stays accurate when u is close to 1.
SELECT CASE
    WHEN margin_product > 0 THEN least(
        1e0,
        g_statistic / 2 / smallest_margin / (
            ln(n_baskets / smallest_margin)
            + ln(n_baskets / (n_baskets - smallest_margin))
            / greatest(n_baskets / (n_baskets - smallest_margin) - 1, 1e-300)
        )
    )
END
