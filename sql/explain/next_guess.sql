-- One row: a nearer guess, by Newton's method on the log of the tail. That is concave, so no step overshoots.
SELECT absolute_z + 1.2533141373155003e0 * scaled_normal_tail
    * (ln(scaled_normal_tail) - absolute_z * absolute_z / 2 - ln(CAST($alpha AS DOUBLE))) AS absolute_z
FROM $deviate AS guess
