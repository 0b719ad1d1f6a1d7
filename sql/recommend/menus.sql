-- A row is an antecedent with its run of choices, and the bits of the early ones. Some of those may share a bit.
SELECT
    antecedent_id,
    min(choice_id) AS first_choice,
    max(choice_id) AS last_choice,
    bit_or(flag) FILTER (WHERE turn <= $top + $spare) AS early_bits,
    count(*) FILTER (WHERE turn <= $top + $spare) - count(DISTINCT flag) FILTER (WHERE turn <= $top + $spare) AS n_sharing
FROM $choices AS choice
GROUP BY antecedent_id
