-- A row is a result. One past the limit is enough to know that there are too many.
FROM $rows LIMIT $limit + 1
