-- Whether both sides of the rule to explain have items, and share none.
coalesce((
    SELECT array_length(antecedent) > 0 AND array_length(consequent) > 0
        AND array_length(list_filter(antecedent, lambda one: list_contains(consequent, one))) = 0
    FROM $asked AS rule
), false)
