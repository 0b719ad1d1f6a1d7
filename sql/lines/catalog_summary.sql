-- One row: how many of the source's keys the catalog lacks or contradicts itself on, with one of each.
SELECT
    count(*) AS n_keys,
    count(*) FILTER (WHERE n_versions IS NULL) AS n_unmatched,
    sum(n_lines) FILTER (WHERE n_versions IS NULL) AS n_unmatched_lines,
    min(CAST(product AS VARCHAR)) FILTER (WHERE n_versions IS NULL) AS unmatched,
    count(*) FILTER (WHERE n_versions > 1) AS n_ambiguous,
    min(CAST(product AS VARCHAR)) FILTER (WHERE n_versions > 1) AS ambiguous
FROM $matches
