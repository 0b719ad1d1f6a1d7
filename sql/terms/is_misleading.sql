-- Whether a rule looks strong, with a confidence of at least a half, though its sides avoid each other.
SELECT coalesce(confidence >= 0.5e0 AND cross_difference < 0, false)
