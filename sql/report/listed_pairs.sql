-- A row is an ordered pair of the heat map's items that has a rule, with its counts where it is commonest.
SELECT item, other, n_both, n_antecedent, n_consequent, n_baskets
FROM (
    SELECT
        *,
        unnest(antecedent || consequent) AS item,
        unnest(consequent || antecedent) AS other
    FROM $rules AS rule
    WHERE length = 2
) AS pair
WHERE item IN ($mapped) AND other IN ($mapped)
QUALIFY row_number() OVER (PARTITION BY item, other ORDER BY n_both DESC, place ASC) = 1
