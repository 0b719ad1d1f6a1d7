-- One rule in each stratum or segment, and a test of whether its odds ratio is the same in all.

-- view strata(rules, slots, set_strata)
-- A row is a stratum with the four counts of the rule to explain, any of which may be 0.
SELECT
    stratum.stratum,
    coalesce(whole.n, 0) AS n_both,
    coalesce(left_side.n, 0) AS n_antecedent,
    coalesce(right_side.n, 0) AS n_consequent,
    stratum.n_baskets
FROM (
    SELECT stratum_id, stratum, CAST(sum(n_baskets) AS BIGINT) AS n_baskets FROM $slots.cells AS cell GROUP BY stratum_id, stratum
) AS stratum
CROSS JOIN $rules AS rule
LEFT JOIN $set_strata AS whole ON whole.key = rule.key AND whole.stratum_id = stratum.stratum_id
LEFT JOIN $set_strata AS left_side ON left_side.key = rule.antecedent_key AND left_side.stratum_id = stratum.stratum_id
LEFT JOIN $set_strata AS right_side ON right_side.key = rule.consequent_key AND right_side.stratum_id = stratum.stratum_id;

-- view fitted(rows)
-- A row is a segment with the n_both that its margins would give if all segments had one odds ratio.
--
-- That ratio is Mantel and Haenszel's, and the count is the root of a quadratic, in the form that stays exact at a
-- ratio of 1. If the ratio is 0 or infinite, it is so in every segment, and there is no row.
SELECT *, least(fit, n_antecedent - fit, n_consequent - fit, n_baskets - n_antecedent - n_consequent + fit) AS smallest_fit
FROM (
    SELECT
        segment_id, n_both, n_antecedent, n_consequent, n_baskets, diagonal_product, off_diagonal_product,
        2 * constant / (slope + sqrt(greatest(slope * slope + 4 * (1 - common) * constant, 0))) AS fit
    FROM (
        SELECT
            *,
            common * n_antecedent * n_consequent AS constant,
            n_baskets + (common - 1) * (n_antecedent + n_consequent) AS slope
        FROM (
            SELECT *, sum(diagonal_product / n_baskets) OVER () / nullif(sum(off_diagonal_product / n_baskets) OVER (), 0) AS common
            FROM $rows AS segment
        ) AS pooled
        WHERE common > 0
    ) AS quadratic
) AS solved;

-- view segment_rules(rows.*, fitted)
-- A row is a segment with the rule's counts, and whether it has enough baskets to take part in the test.
SELECT rule.*, fit.segment_id IS NOT NULL AS tested
FROM $rows AS rule
LEFT JOIN $fitted AS fit ON fit.segment_id = rule.segment_id;

-- view homogeneity(fitted)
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
) AS weighed;
