-- A row is a pair of 2x2 tables whose odds ratios may differ: cells a, b, c, d before, and e, f, g, h after.
--
-- The exact test is costly, so it is spared where the log odds ratios, with a half added to each cell, are within
-- two standard errors (fewer if alpha is lax). It would need twice as many or more.
SELECT *, row_number() OVER (ORDER BY a ASC, b ASC, c ASC, d ASC, e ASC, f ASC, g ASC, h ASC) AS pair_id
FROM (
    SELECT DISTINCT a, b, c, d, e, f, g, h
    FROM $compared AS rule
    WHERE pow(
        ln((e + 0.5e0) * (h + 0.5e0) / (f + 0.5e0) / (g + 0.5e0)) - ln((a + 0.5e0) * (d + 0.5e0) / (b + 0.5e0) / (c + 0.5e0)), 2
    ) >= least(4, log_alpha / -8) * (
        1 / (a + 0.5e0) + 1 / (b + 0.5e0) + 1 / (c + 0.5e0) + 1 / (d + 0.5e0)
        + 1 / (e + 0.5e0) + 1 / (f + 0.5e0) + 1 / (g + 0.5e0) + 1 / (h + 0.5e0)
    )
) AS promising
