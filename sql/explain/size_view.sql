-- The sentence of a verdict that sets the count beside what basket size predicts.
CASE WHEN assessment = 'untestable' THEN '' ELSE
    ' Shared baskets: ' || $n_both || ', where chance would give ' || $by_chance || ' and basket size alone ' || $by_size
    || CASE WHEN cross_difference <= 0 AND n_both > expected_by_size THEN '; a rule worth acting on must beat both.' ELSE '.' END
END
