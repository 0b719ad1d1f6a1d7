-- A row is one item of a given rule, by its id and code.
SELECT named.rule_id, named.in_antecedent, known.id, known.code
FROM $named_items AS named
JOIN $items AS known ON known.segment_id = named.segment_id AND known.item = named.item
