-- One row: the number of results, counted no further than just past the limit.
SELECT count(*) AS n FROM (SELECT 1 FROM $rows LIMIT $limit + 1)
