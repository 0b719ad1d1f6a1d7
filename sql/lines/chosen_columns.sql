-- A row of the source, with only the columns that the job reads, each under the name of its role.
SELECT $columns
FROM $rows
