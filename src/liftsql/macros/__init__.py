"""The SQL macros, generated from the same steps and formulas as every other job."""
