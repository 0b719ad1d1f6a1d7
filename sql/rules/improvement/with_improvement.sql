-- A row is a rule set against the most confident of its shorter rules, the one with no antecedent included.
--
-- improvement: Bayardo, Agrawal and Gunopulos (2000). Rules with one consequent share the divisor of their lift,
-- so the ratio of confidences is also the ratio of lifts.
SELECT
    rule.*,
    rule.confidence - shorter.best_shorter AS improvement,
    rule.confidence / shorter.best_shorter AS boost,
    rule.confidence / shorter.best_shorter AS lift_increase,
    rule.confidence <= shorter.best_shorter AS redundant
FROM $rules AS rule
JOIN $best_confidences AS shorter
    ON shorter.antecedent_key = rule.antecedent_key AND shorter.consequent_key = rule.consequent_key
