-- A row is a basket as its distinct ids, commonest first. `spread` scatters baskets over a cluster.
SELECT ids, $is_wanted AS is_wanted, spread
FROM (
    SELECT list(DISTINCT id ORDER BY id ASC) AS ids, $spread AS spread FROM $marked_lines AS line GROUP BY $basket_key
) AS basket
