-- A row is a rule of the result, with what the report says about it.
--
-- Every row of `discover` is a finding. A row of `rules` is one if nothing that the result holds speaks against it.
SELECT *, $is_discovered OR note = '' AS is_finding, round(abs(excess), 6) AS strength
FROM (
    SELECT
        * REPLACE (coalesce(excess, n_both - chance_both) AS excess),
        len(antecedent) + len(consequent) AS length,
        CASE
            WHEN is_misleading THEN 'misleading'
            WHEN $is_discovered THEN ''
            WHEN reversed THEN 'reversed'
            WHEN n_both = 0 THEN 'never together'
            WHEN NOT significant THEN 'may be chance'
            WHEN lift > 1 / $near_one AND lift < $near_one THEN 'lift near 1'
            WHEN lift < 1 THEN 'negative'
            WHEN adjusted_lift < $near_one THEN 'explained away'
            ELSE ''
        END AS note
    FROM $rules AS rule
) AS noted
