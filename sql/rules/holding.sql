-- A row is a rule that holds all of the given items on one side.
SELECT * FROM $rules AS rule
WHERE array_length(list_filter($given, lambda one: list_contains($side, one))) = array_length($given)
