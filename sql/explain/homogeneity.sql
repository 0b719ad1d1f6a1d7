-- One row: Breslow and Day's statistic for one odds ratio in all segments, with Tarone's correction.
SELECT
    count(*) AS n_tested,
    greatest(sum(gap * gap / spread) - sum(gap) * sum(gap) / sum(spread), 0) AS chi_square
FROM (
    SELECT
        n_both - fit AS gap,
        1 / (1 / fit + 1 / (n_antecedent - fit) + 1 / (n_consequent - fit) + 1 / (n_baskets - n_antecedent - n_consequent + fit))
            AS spread
    FROM $fitted AS segment
) AS weighed
