-- How many baskets past quantile_shift the upper tail ends or no longer matters.
SELECT CASE
    WHEN margin_product > 0
        THEN least(
            least(n_antecedent_only, n_consequent_only) - quantile_shift,
            CAST(ceil(5 * chance_deviation) AS BIGINT) + 12
        )
END
