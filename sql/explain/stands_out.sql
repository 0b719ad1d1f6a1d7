-- Whether a count is markedly and significantly beyond an expectation, in the rule's own direction.
coalesce(
    CASE WHEN cross_difference > 0 THEN $count >= $mean * $min_lift ELSE $count * $min_lift <= $mean END
        AND $log_p <= log_alpha,
    false
)
