"""Columns that take more than a rule's own four counts. Each function returns the rules with more of them."""
