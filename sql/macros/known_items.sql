-- One row: the items that a parameter names, unless a name is no item, which raises an error.
SELECT if(unknown IS NULL, items, error($message || unknown || '''.')) AS items FROM $given
