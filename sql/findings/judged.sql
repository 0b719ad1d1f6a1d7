-- A row is a rule with the verdict on its itemset.
--
-- Every way to cut the itemset is a simpler explanation, and it must beat them all. Otherwise a real pair with a
-- bystander would pass as a triple. The baskets of the customer who has most of them don't count as evidence.
SELECT
    *,
    n_both - best_explanation AS excess,
    is_productive AND evidence > best_explanation AND evidence / strongest >= $min_lift AND $log_p <= log_alpha
        AS is_finding
FROM (
    SELECT
        *,
        CAST(n_both - $set_aside AS DOUBLE) AS evidence,
        max(expected) OVER (PARTITION BY key) AS strongest,
        max(greatest(expected, expected_by_shorter)) OVER (PARTITION BY key) AS best_explanation
    FROM $rules AS rule
) AS weighed
