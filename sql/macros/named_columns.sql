-- A row of the source, with the columns that the call names, each under the name of its role.
SELECT $columns FROM $rows AS source
