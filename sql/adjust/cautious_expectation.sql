-- The expectation that makes a rule look weakest: a positive one must beat the largest of them, and a negative
-- one must fall short of the smallest.
CASE WHEN cross_difference >= 0 THEN greatest($expectations) ELSE least($expectations) END
