-- A row is a finding: the most confident of an itemset's rules that qualify.
SELECT * FROM $rules AS rule
QUALIFY row_number() OVER (PARTITION BY key ORDER BY n_antecedent ASC, antecedent ASC) = 1
