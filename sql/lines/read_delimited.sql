-- A row of a delimited file. Nothing is left for DuckDB to detect.
read_csv(
    $path, auto_detect = false, header = false, hive_partitioning = false, compression = $compression,
    delim = $delimiter, quote = '"', escape = '"', skip = $skip, null_padding = $padded, parallel = $parallel,
    columns = {$columns}
)
