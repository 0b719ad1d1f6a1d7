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
) AS solved
