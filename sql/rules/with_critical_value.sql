-- A row is a rule with the critical value for its length.
SELECT rule.*, critical.log_alpha
FROM $rules AS rule
LEFT JOIN $critical_values AS critical ON critical.length = rule.length
