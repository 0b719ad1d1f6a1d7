-- One row: how many rules were saved, and how many of them are damaged in each way.
SELECT
    count(*) AS n_rules,
    count(*) FILTER (
        WHERE NOT coalesce(
            list_count(antecedent) = len(antecedent) AND len(antecedent) > 0
            AND list_count(consequent) = len(consequent) AND len(consequent) > 0,
            false
        )
    ) AS n_bad_sides,
    count(*) FILTER (
        WHERE NOT coalesce(
            n_both BETWEEN 0 AND n_antecedent AND n_both <= n_consequent
            AND n_antecedent <= n_baskets AND n_consequent <= n_baskets,
            false
        )
    ) AS n_bad_counts
FROM $cells
