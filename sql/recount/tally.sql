-- One row: how the saved rules fared.
SELECT
    count(*) AS n_recounted,
    count(*) FILTER (WHERE significant) AS n_confirmed,
    count(*) FILTER (WHERE n_both = 0) AS n_absent
FROM $rules AS rule
