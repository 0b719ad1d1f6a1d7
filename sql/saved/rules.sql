-- A row is a saved rule whose items the source could hold, with each side sorted and its labels in step.
WITH distinct_members AS (
    SELECT rule_number, segment, n_both, n_antecedent, n_consequent, n_baskets, in_antecedent, item, min(label) AS label
    FROM $members
    GROUP BY ALL
),
sides AS (
    SELECT
        segment, n_both, n_antecedent, n_consequent, n_baskets,
        list_sort(list({'item': item, 'label': label}) FILTER (in_antecedent), 'ASC') AS held,
        list_sort(list({'item': item, 'label': label}) FILTER (NOT in_antecedent), 'ASC') AS implied
    FROM distinct_members
    GROUP BY rule_number, segment, n_both, n_antecedent, n_consequent, n_baskets
    -- Two saved spellings of one item can turn a rule into a -> a.
    HAVING count(DISTINCT item) = count(*)
)
SELECT
    list_transform(held, lambda member: member.item) AS antecedent,
    list_transform(implied, lambda member: member.item) AS consequent,
    n_both, n_antecedent, n_consequent, n_baskets,
    CASE WHEN $has_labels THEN list_transform(held, lambda member: member.label) END AS antecedent_label,
    CASE WHEN $has_labels THEN list_transform(implied, lambda member: member.label) END AS consequent_label,
    segment
FROM sides
