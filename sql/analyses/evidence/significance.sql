-- Whether a rule beats chance, and its shorter rules, once the whole search is allowed for.

-- table critical_values(baskets, search)
-- A row is a length of rule with the log of the largest one-sided p-value that is significant at that length.
--
-- The lengths share alpha, each taking half as much as the one before. A length's share is divided among every
-- test that the search could have made: each set of that many items of each segment, each way to cut it in two,
-- and both directions. Bonferroni's inequality then bounds the chance of any false finding by alpha.
SELECT
    length,
    ln($search.alpha) - (length - 1) * ln(2e0) - ln(1 - pow(0.5e0, greatest(least($search.max_length, 64), 2) - 1))
    - (most + ln(sum(exp(greatest(log_sets - most, -50)))))
    - ln(2 * least(pow(2e0, length - 1) - 1, pow(CAST(length AS DOUBLE), least($search.max_consequent, length))))
        AS log_alpha
FROM (
    SELECT length, log_sets, max(log_sets) OVER (PARTITION BY length) AS most
    FROM (
        SELECT
            length,
            sum(ln(CAST(n_items - length + 1 AS DOUBLE) / length))
                OVER (PARTITION BY segment_id ORDER BY length ASC) AS log_sets
        FROM (
            SELECT segment_id, count(*) AS n_items, unnest(generate_series(1, least(count(*), 64))) AS length
            FROM $baskets.item_rows AS seen
            GROUP BY segment_id
        ) AS size
    ) AS sets
) AS scaled
WHERE length > 1
GROUP BY length, most;

-- view with_critical_value(rules.*, critical_values)
-- A row is a rule with the critical value for its length.
SELECT rule.*, critical.log_alpha
FROM $rules AS rule
LEFT JOIN $critical_values AS critical ON critical.length = rule.length;

-- view significant(rules.*)
-- A row is a rule, and whether its direction survives the exact test corrected for the whole search.
SELECT *, coalesce(log_fisher_bound <= log_alpha, false) AS significant FROM $rules AS rule;

-- view shorter_rules(rules, counts)
-- A row is a rule and one item of its antecedent. The four counts are taken among the baskets that hold the rest
-- of the antecedent, so they test whether this item raises the confidence.
SELECT
    rule.key, rule.consequent_key, rule.log_alpha, rule.n_both, rule.n_antecedent,
    whole.n AS n_consequent,
    coalesce(rest.n, rule.n_baskets) AS n_baskets
FROM (
    SELECT longer.*, unnest(itemset.ids) AS id
    FROM $rules AS longer
    JOIN $counts.counted AS itemset ON itemset.key = longer.antecedent_key
) AS rule
JOIN $counts.coded.items AS dropped ON dropped.id = rule.id
JOIN $counts.counted AS whole ON whole.key = xor(rule.key, dropped.code)
LEFT JOIN $counts.counted AS rest ON rest.key = xor(rule.antecedent_key, dropped.code);

-- view with_shorter(rules.*, shorter_rules)
-- A row is a rule, whether each item of its antecedent significantly raises its confidence, and the most
-- baskets that a rule with one item fewer predicts for it.
SELECT rule.*, shorter.is_productive, shorter.expected_by_shorter
FROM $rules AS rule
JOIN (
    SELECT
        key, consequent_key,
        bool_and(cross_difference > 0 AND log_fisher_bound <= log_alpha) AS is_productive,
        max(chance_both) AS expected_by_shorter
    FROM $shorter_rules AS s
    GROUP BY key, consequent_key
) AS shorter ON shorter.key = rule.key AND shorter.consequent_key = rule.consequent_key;

-- expression poisson_bound(count, mean)
-- The log of an upper bound on the chance that a Poisson count lies as far from its mean as this one, on its side.
--
-- It is the count's own probability, with Stirling's lower bound for the factorial, times a geometric series.
CASE
    WHEN $mean <= 0 OR $count = $mean THEN 0e0
    WHEN $count = 0 THEN -$mean
    ELSE least(
        0e0,
        $count - $mean - $count * ln($count / $mean) - ln(6.283185307179586e0 * $count) / 2
        - ln(1 - CASE WHEN $count > $mean THEN $mean / ($count + 1) ELSE $count / $mean END)
    )
END
