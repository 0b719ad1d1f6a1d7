-- A line of a text file, unsplit: the delimiter is a control character that text doesn't hold.
read_csv(
    $path, auto_detect = false, header = false, hive_partitioning = false, compression = $compression,
    delim = chr(31), quote = '', escape = '', skip = $skip, columns = {line: 'VARCHAR'}
)
