-- One row: a normal deviate that lies beyond the one whose two-sided tail is alpha.
SELECT sqrt(-2 * ln(CAST($alpha AS DOUBLE))) AS absolute_z
