"""From transactions to counted itemsets and rules."""
