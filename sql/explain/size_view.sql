-- The sentence of a verdict that sets the count beside what basket size predicts.
CASE WHEN assessment = 'untestable' THEN '' ELSE
    ' Shared baskets: ' || $n_both || ', where chance would give ' || $by_chance || ' and basket size alone ' || $by_size
    || CASE WHEN cross_difference > 0 THEN '.' ELSE '; a rule worth acting on must beat both.' END
END
