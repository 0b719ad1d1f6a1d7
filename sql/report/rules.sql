-- A row is a rule of the result, with what the report says about it.
--
-- Every row of `discover` is a finding. A row of `rules` is one if nothing that the result holds speaks against it.
SELECT *, $is_discovered OR note = '' AS is_finding, round(abs(excess), 6) AS strength
FROM (
    SELECT
        * REPLACE (coalesce(excess, n_both - chance_both) AS excess),
        len(antecedent) + len(consequent) AS length,
        CASE WHEN $is_discovered AND is_misleading IS NOT TRUE THEN '' ELSE $note END AS note
    FROM $rules AS rule
) AS noted
