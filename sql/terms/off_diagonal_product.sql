-- n_antecedent_only times n_consequent_only, the cells in which the two sides differ.
SELECT CAST(n_antecedent_only AS DOUBLE) * n_consequent_only
