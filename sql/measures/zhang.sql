-- Confidence minus the rate of the consequent without the antecedent, divided by the larger of the two.
-- range: -1 to 1
-- independence: 0
-- reference: Yan, Zhang and Zhang (2009)
SELECT CASE
    WHEN n_antecedent > 0 AND n_antecedent < n_baskets AND n_consequent > 0
        THEN cross_difference / greatest(
            CAST(n_both AS DOUBLE) * (n_baskets - n_antecedent),
            CAST(n_consequent_only AS DOUBLE) * n_antecedent
        )
END
