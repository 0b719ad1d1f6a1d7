-- A row is a line of the page's table: one of the first rules of its segment, or one that the page singles out.
SELECT
    array_to_string(antecedent_label, ' + ') AS antecedent,
    array_to_string(consequent_label, ' + ') AS consequent,
    CASE WHEN $has_labels THEN array_to_string(rule.antecedent, ' + ') || ' → ' || array_to_string(rule.consequent, ' + ') END
        AS ids,
    CASE WHEN $segmented THEN coalesce(CAST(segment AS VARCHAR), $blank) END AS segment,
    note,
    $measures
FROM $rules AS rule
WHERE place IN (
    (SELECT place FROM $rules ORDER BY row_number() OVER (PARTITION BY segment ORDER BY place ASC) ASC, place ASC LIMIT $most)
    UNION ALL SELECT place FROM $findings
    UNION ALL SELECT place FROM $misleading
)
ORDER BY place ASC
