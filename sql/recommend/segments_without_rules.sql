-- One row: the source's segments for which no rule was saved, with one of them and one that was saved.
SELECT
    count(*) AS n_segments,
    CAST(coalesce(sum(counted.n_baskets), 0) AS BIGINT) AS n_baskets,
    min(CAST(named.segment AS VARCHAR)) AS example,
    (SELECT min(CAST(segment AS VARCHAR)) FROM $saved_rules AS rule) AS saved
FROM $segments AS counted
JOIN $segment_names AS named ON named.segment_id = counted.segment_id
WHERE counted.n_baskets > 0 AND counted.segment_id NOT IN (SELECT segment_id FROM $placed_rules AS rule)
