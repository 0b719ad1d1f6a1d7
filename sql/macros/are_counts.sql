-- Whether four numbers can be the counts of a 2x2 table; NULL if one is missing.
($n_both BETWEEN 0 AND least($n_antecedent, $n_consequent) AND $n_antecedent - $n_both <= $n_baskets - $n_consequent)
