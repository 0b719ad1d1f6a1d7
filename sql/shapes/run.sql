-- One row: when and how the tables beside this one were made.
SELECT
    current_timestamp AS created_at,
    CAST($version AS VARCHAR) AS version,
    $table_format AS table_format,
    CAST($command AS VARCHAR) AS command,
    CAST($parameters AS VARCHAR) AS parameters,
    CAST(coalesce(sum(n_baskets), 0) AS BIGINT) AS n_baskets
FROM $segments AS segment
