-- One row: the rule, whether `discover` accepts it, and else the first simpler explanation that it fails to beat.
--
-- `discover` judges one-item consequents. A longer one must hold up itself, in an itemset that `discover` accepts.
SELECT
    *,
    CASE
        WHEN is_accepted AND consequent_length = 1 THEN NULL
        WHEN NOT $beats_chance THEN 'chance'
        WHEN NOT $beats_stratum THEN 'stratum'
        WHEN NOT $beats_size THEN 'basket_size'
        WHEN cross_difference < 0 THEN NULL
        WHEN NOT $beats_habit THEN 'one_customer'
        WHEN NOT (is_accepted AND is_productive) THEN 'shorter_rule'
    END AS obstacle
FROM (
    SELECT rule.*, accepted.n_cuts > 0 AND (rule.consequent_length > 1 OR accepted.n_asked > 0) AS is_accepted
    FROM $rules AS rule
    CROSS JOIN (
        SELECT count(*) AS n_cuts, count(*) FILTER (WHERE is_asked) AS n_asked FROM $judged AS cut WHERE is_finding
    ) AS accepted
) AS weighed
