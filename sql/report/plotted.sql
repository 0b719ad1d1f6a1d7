-- A row is a rule to plot: a finding with its number, a misleading rule, or one of those spaced evenly through the result.
SELECT rule.*, finding.number
FROM $rules AS rule
LEFT JOIN $findings AS finding USING (place)
WHERE (place - 1) % $stride = 0 OR finding.number IS NOT NULL OR place IN (SELECT place FROM $misleading)
ORDER BY rule.is_misleading ASC, finding.number DESC NULLS FIRST, place ASC
