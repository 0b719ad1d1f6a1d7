-- The sentence of a verdict that says what four counts leave open.
CASE WHEN assessment IN ('real', 'avoiding')
    THEN ' Counts alone can''t show whether basket size is behind it: explain the baskets to rule that out.'
    ELSE ''
END
