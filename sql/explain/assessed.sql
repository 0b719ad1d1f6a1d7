-- One row: the rule with its critical value, the names of its sides, and its assessment in a word.
SELECT
    rule.*,
    deviate.absolute_z * deviate.absolute_z AS critical_value,
    array_to_string(CAST(rule.$antecedent_names AS VARCHAR[]), ' and ') AS antecedent_name,
    array_to_string(CAST(rule.$consequent_names AS VARCHAR[]), ' and ') AS consequent_name,
    CASE
        WHEN margin_product = 0 THEN 'untestable'
        WHEN $is_reversed THEN 'reversed'
        WHEN is_misleading THEN 'misleading'
        WHEN NOT significant THEN 'chance'
        WHEN is_near_one THEN 'weak'
        WHEN obstacle IS NOT NULL THEN obstacle
        WHEN cross_difference < 0 THEN 'avoiding'
        ELSE 'real'
    END AS assessment
FROM (SELECT *, lift < $min_lift AND lift * $min_lift > 1 AS is_near_one FROM $rules AS counts) AS rule
CROSS JOIN $deviate AS deviate
