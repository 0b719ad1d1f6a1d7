-- A row is one item of a given rule.
SELECT rule_id, segment_id, true AS in_antecedent, unnest(antecedent) AS item FROM $numbered_rules AS rule
UNION ALL
SELECT rule_id, segment_id, false AS in_antecedent, unnest(consequent) AS item FROM $numbered_rules AS rule
