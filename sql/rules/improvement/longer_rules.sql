-- A row is a rule one antecedent item longer than those of the last round, with the best of all its shorter rules.
SELECT
    longer.antecedent_key, longer.consequent_key,
    max(shorter.best) AS best_shorter,
    greatest(max(shorter.best), max(longer.confidence)) AS best
FROM $previous AS shorter
JOIN $extensions AS longer
    ON longer.shorter_key = shorter.antecedent_key AND longer.consequent_key = shorter.consequent_key
GROUP BY longer.antecedent_key, longer.consequent_key
