-- A row is a rule that is to be counted in one segment, with a number of its own.
SELECT *, row_number() OVER (ORDER BY segment_id ASC, antecedent ASC, consequent ASC) AS rule_id FROM $given AS rule
