-- A row is a pair of tables with the exact one-sided p-value of their difference, and its direction.
SELECT pair.*, tail.upper_tail < tail.lower_tail AS is_stronger, least(tail.upper_tail, tail.lower_tail) AS p_value
FROM $table_pairs AS pair
JOIN (
    SELECT
        pair_id,
        sum(weight) FILTER (WHERE shift >= 0) / sum(weight) AS upper_tail,
        sum(weight) FILTER (WHERE shift <= 0) / sum(weight) AS lower_tail
    FROM (
        SELECT pair_id, shift, exp(greatest(log_weight - max(log_weight) OVER (PARTITION BY pair_id), -680)) AS weight
        FROM $shifts AS moved
    ) AS weighed
    GROUP BY pair_id
) AS tail ON tail.pair_id = pair.pair_id
