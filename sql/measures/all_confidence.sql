-- The smaller of the two directions' confidences.
-- range: 0 to 1
-- independence: none fixed
-- reference: Omiecinski (2003)
SELECT CASE
    WHEN n_antecedent + n_consequent > 0 THEN CAST(n_both AS DOUBLE) / greatest(n_antecedent, n_consequent)
END
