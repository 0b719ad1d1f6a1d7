-- The exact chance of at least n_both if the direction is positive, and otherwise of fewer than n_both.
--
-- A sum of at most 129 hypergeometric probabilities, each in the form that margin_factor.sql explains.
-- Summing the tail that points away from the expectation keeps small values accurate.
--
-- The terms are taken relative to log_fisher_bound so that none underflows, and 1e-99 keeps an empty cell out
-- of ln(0).
SELECT CASE
    WHEN log_fisher_bound < -705 OR (cross_difference <= 0 AND tail_span = 0) THEN 0e0
    WHEN margin_product > 0 THEN exp(least(0e0, greatest(-708e0, log_fisher_bound + ln(
        list_sum(list_transform(generate_series(0, least(tail_span, 128)), lambda j:
            CASE WHEN j = 0 THEN tail_first_weight ELSE abs(tail_step) END
            * exp(greatest(
                -600e0,
                0e0 - log_fisher_bound
                - (n_both + j * tail_step) * ln((n_both + j * tail_step + 1e-99) / chance_both)
                + chance_both * ((n_both + j * tail_step) / chance_both - 1)
                - (n_antecedent_only - j * tail_step)
                    * ln((n_antecedent_only - j * tail_step + 1e-99) / chance_antecedent_only)
                + chance_antecedent_only * ((n_antecedent_only - j * tail_step) / chance_antecedent_only - 1)
                - (n_consequent_only - j * tail_step)
                    * ln((n_consequent_only - j * tail_step + 1e-99) / chance_consequent_only)
                + chance_consequent_only * ((n_consequent_only - j * tail_step) / chance_consequent_only - 1)
                - (n_neither + j * tail_step) * ln((n_neither + j * tail_step + 1e-99) / chance_neither)
                + chance_neither * ((n_neither + j * tail_step) / chance_neither - 1)
            ))
            * sqrt(
                margin_factor
                / (n_both + j * tail_step + 1.666666666667e-1
                    + 1.388865977e-2 / (n_both + j * tail_step + 3.437111623e-1
                    + 1.910771163e-1 / (n_both + j * tail_step + 3.086557197e-1
                    + 2.085857930e-2 / (n_both + j * tail_step - 5.269974270e-2))))
                / (n_antecedent_only - j * tail_step + 1.666666666667e-1
                    + 1.388865977e-2 / (n_antecedent_only - j * tail_step + 3.437111623e-1
                    + 1.910771163e-1 / (n_antecedent_only - j * tail_step + 3.086557197e-1
                    + 2.085857930e-2 / (n_antecedent_only - j * tail_step - 5.269974270e-2))))
                / (n_consequent_only - j * tail_step + 1.666666666667e-1
                    + 1.388865977e-2 / (n_consequent_only - j * tail_step + 3.437111623e-1
                    + 1.910771163e-1 / (n_consequent_only - j * tail_step + 3.086557197e-1
                    + 2.085857930e-2 / (n_consequent_only - j * tail_step - 5.269974270e-2))))
                / (n_neither + j * tail_step + 1.666666666667e-1
                    + 1.388865977e-2 / (n_neither + j * tail_step + 3.437111623e-1
                    + 1.910771163e-1 / (n_neither + j * tail_step + 3.086557197e-1
                    + 2.085857930e-2 / (n_neither + j * tail_step - 5.269974270e-2))))
            )
        ))
    ))))
END
