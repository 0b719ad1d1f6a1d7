-- The distance between the terms of the sum in chance_quantile.
SELECT greatest(CAST(quantile_span AS DOUBLE) / 128, 1e0)
