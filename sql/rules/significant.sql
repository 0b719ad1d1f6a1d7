-- A row is a rule, and whether its direction survives the exact test corrected for the whole search.
SELECT *, coalesce(log_fisher_bound <= log_alpha, false) AS significant FROM $rules AS rule
