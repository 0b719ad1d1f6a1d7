-- A row is a rule that changed: its odds ratio differs significantly, or one side doesn't sell one of its items.
SELECT
    rule.*,
    CASE WHEN absent.rule_id IS NOT NULL THEN 'range' WHEN tail.is_stronger THEN 'stronger' ELSE 'weaker' END AS change,
    absent.rule_id IS NOT NULL AS is_range,
    absent.unsold_item,
    absent.is_new,
    coalesce(absent.p_value, tail.p_value) AS p_value,
    abs(rule.leverage_after - rule.leverage_before) AS leverage_change
FROM $compared AS rule
LEFT JOIN $range_changes AS absent ON absent.rule_id = rule.rule_id
LEFT JOIN $tails AS tail
    ON tail.a = rule.a AND tail.b = rule.b AND tail.c = rule.c AND tail.d = rule.d
    AND tail.e = rule.e AND tail.f = rule.f AND tail.g = rule.g AND tail.h = rule.h
WHERE absent.rule_id IS NOT NULL OR ln(tail.p_value) <= rule.log_alpha
