-- The standard deviation of n_both under independence.
SELECT CASE WHEN margin_product > 0 THEN sqrt(margin_product / (n_baskets - 1)) / n_baskets END
