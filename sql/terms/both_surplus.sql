-- n_both minus its expectation; each other cell is off by as much, one way or the other.
SELECT CASE WHEN n_baskets > 0 THEN cross_difference / n_baskets END
