-- One row: whether the known pairs are so few that bitmaps over all baskets beat going through the baskets again.
--
-- Each pair, and each two pairs of one root, is one intersection. The weights are nanoseconds, as measured.
SELECT coalesce(
    0.1 * sum(n_partners * (n_partners + 1) / 2e0) * (SELECT n_baskets FROM $shape)
    < 60 * (SELECT n_likely FROM $pair_filter) + 100 * (SELECT n_rows FROM $shape),
    false
) AS has_few_pairs
FROM (SELECT count(*) AS n_partners FROM $known_pairs GROUP BY root)
