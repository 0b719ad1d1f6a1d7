-- One row: how many rules of each kind the result has.
SELECT
    count(*) AS n_rules,
    count(*) FILTER (is_finding) AS n_sound,
    count(*) FILTER (is_misleading) AS n_misleading,
    count(DISTINCT [segment]) FILTER (is_finding) AS n_segments
FROM $rules AS rule
