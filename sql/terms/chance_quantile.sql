-- The smallest count that n_both stays at or below with a chance of at least 99% under independence.
--
-- One upper tail, summed as in observed_tail.sql, decides between the two candidates that quantile_shift
-- leaves. The threshold is a little over 1% so that a tail of exactly 1% is not tipped by rounding.
SELECT CASE
    WHEN margin_product = 0 THEN n_both
    WHEN margin_product > 0 THEN n_both + quantile_shift - CASE
        WHEN list_sum(list_transform(generate_series(0, least(quantile_span, 128)), lambda j:
            CASE
                WHEN j > 0 THEN quantile_step
                ELSE (quantile_step + 1) / 2 - (quantile_step * quantile_step - 1) / 12 * ln(
                    (CAST(n_both + quantile_shift AS DOUBLE) + 0.5e0) * (n_neither + quantile_shift + 0.5e0)
                    / (n_antecedent_only - quantile_shift + 0.5e0)
                    / (n_consequent_only - quantile_shift + 0.5e0)
                )
            END
            * exp(greatest(
                -600e0,
                0e0
                - (n_both + quantile_shift + j * quantile_step)
                    * ln((n_both + quantile_shift + j * quantile_step + 1e-99) / chance_both)
                + chance_both
                    * ((n_both + quantile_shift + j * quantile_step) / chance_both - 1)
                - (n_antecedent_only - quantile_shift - j * quantile_step)
                    * ln((n_antecedent_only - quantile_shift - j * quantile_step + 1e-99)
                        / chance_antecedent_only)
                + chance_antecedent_only
                    * ((n_antecedent_only - quantile_shift - j * quantile_step) / chance_antecedent_only - 1)
                - (n_consequent_only - quantile_shift - j * quantile_step)
                    * ln((n_consequent_only - quantile_shift - j * quantile_step + 1e-99)
                        / chance_consequent_only)
                + chance_consequent_only
                    * ((n_consequent_only - quantile_shift - j * quantile_step) / chance_consequent_only - 1)
                - (n_neither + quantile_shift + j * quantile_step)
                    * ln((n_neither + quantile_shift + j * quantile_step + 1e-99) / chance_neither)
                + chance_neither
                    * ((n_neither + quantile_shift + j * quantile_step) / chance_neither - 1)
            ))
            * sqrt(
                margin_factor
                / (n_both + quantile_shift + j * quantile_step + 1.666666666667e-1
                    + 1.388865977e-2 / (n_both + quantile_shift + j * quantile_step + 3.437111623e-1
                    + 1.910771163e-1 / (n_both + quantile_shift + j * quantile_step + 3.086557197e-1
                    + 2.085857930e-2 / (n_both + quantile_shift + j * quantile_step - 5.269974270e-2))))
                / (n_antecedent_only - quantile_shift - j * quantile_step + 1.666666666667e-1
                    + 1.388865977e-2 / (n_antecedent_only - quantile_shift - j * quantile_step
                        + 3.437111623e-1
                    + 1.910771163e-1 / (n_antecedent_only - quantile_shift - j * quantile_step
                        + 3.086557197e-1
                    + 2.085857930e-2 / (n_antecedent_only - quantile_shift - j * quantile_step
                        - 5.269974270e-2))))
                / (n_consequent_only - quantile_shift - j * quantile_step + 1.666666666667e-1
                    + 1.388865977e-2 / (n_consequent_only - quantile_shift - j * quantile_step
                        + 3.437111623e-1
                    + 1.910771163e-1 / (n_consequent_only - quantile_shift - j * quantile_step
                        + 3.086557197e-1
                    + 2.085857930e-2 / (n_consequent_only - quantile_shift - j * quantile_step
                        - 5.269974270e-2))))
                / (n_neither + quantile_shift + j * quantile_step + 1.666666666667e-1
                    + 1.388865977e-2 / (n_neither + quantile_shift + j * quantile_step + 3.437111623e-1
                    + 1.910771163e-1 / (n_neither + quantile_shift + j * quantile_step + 3.086557197e-1
                    + 2.085857930e-2 / (n_neither + quantile_shift + j * quantile_step - 5.269974270e-2))))
            )
        )) > 0.0100000001e0 THEN 0
        ELSE 1
    END
END
