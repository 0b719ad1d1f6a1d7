-- A row is one of the strongest findings of one of the largest segments. An itemset gives at most one.
--
-- A rule that only adds items to a stronger one is mostly that one with a bystander. `discover` has ruled that out.
WITH strongest AS (
    SELECT
        *,
        list_sort(antecedent || consequent, 'ASC') AS items,
        row_number() OVER (PARTITION BY segment ORDER BY strength DESC NULLS LAST, confidence DESC, length ASC, place ASC) AS turn
    FROM $rules AS rule
    WHERE is_finding
    QUALIFY turn <= 100 * $most AND dense_rank() OVER (ORDER BY n_baskets DESC, segment ASC NULLS LAST) <= $most_segments
)
SELECT *, row_number() OVER (PARTITION BY segment ORDER BY strength DESC NULLS LAST, place ASC) AS number
FROM strongest AS rule
WHERE $is_discovered OR NOT EXISTS (
    SELECT 1 FROM strongest AS stronger
    WHERE stronger.segment IS NOT DISTINCT FROM rule.segment
        AND stronger.turn < rule.turn
        AND list_has_all(rule.items, stronger.items)
)
QUALIFY number <= $most
