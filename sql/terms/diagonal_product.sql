-- n_both times n_neither, the cells in which the two sides agree.
SELECT CAST(n_both AS DOUBLE) * n_neither
