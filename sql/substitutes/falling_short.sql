-- A row is a rule whose count is significantly and markedly below an expectation.
SELECT * FROM $rules AS rule
WHERE n_both < $mean AND n_both * $min_lift <= $mean AND $log_p <= log_alpha
