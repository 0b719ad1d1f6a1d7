-- Put each line in its cell, and give each cell an id and a checksum.

-- view some_values(lines, cell)
-- A row is one of a few values of a column, to see what it holds.
SELECT $cell AS value FROM $lines AS line WHERE $cell IS NOT NULL LIMIT 20;

-- expression monday(day)
-- The first day of an ISO week. Day 0 was a Thursday.
($day + CAST(-((CAST(floor(epoch_us($day) / 864e8) AS INTEGER) % 7 + 10) % 7) AS INTEGER))

-- expression first_of_month(day)
-- The first day of a month.
($day + CAST(1 - extract(day FROM $day) AS INTEGER))

-- expression first_of_months(day, n_months)
-- The first day of a quarter or a year.
CAST(
    CAST(CAST(extract(year FROM $day) AS INTEGER) AS VARCHAR) || '-' || lpad(CAST(
        CAST(extract(month FROM $day) AS INTEGER) - (CAST(extract(month FROM $day) AS INTEGER) - 1) % $n_months
    AS VARCHAR), 2, '0') || '-01'
AS DATE)

-- expression dated_id(day, rest)
-- An id that rises with the date, so that a range of dates is a range of ids and an engine can skip the others.
coalesce(CAST(floor(epoch_us($day) / 864e8) AS BIGINT), 0) * 1000000000000 + $rest

-- table seen_cells(lines, roles, cell_id, salt): Looking for changes
-- A row is a cell of the source, with a checksum that any change to its baskets or their items changes.
--
-- It is a sum and not an XOR, in which repeated lines would cancel out.
SELECT $cell_id AS cell_id, $roles, n_lines, checksum + $salt AS liftsql_checksum
FROM (
    SELECT
        $roles,
        count(*) AS n_lines,
        CAST(sum(CAST(hash(xor(hash(basket), coalesce(hash(item), 0) >> 1)) & 4294967295 AS BIGINT)) AS BIGINT) AS checksum
    FROM $lines AS line
    GROUP BY $roles
) AS cell;

-- expression same_or_blank(role)
-- Whether a line and a cell agree in one column, where NULL agrees with NULL.
coalesce(hash(cell.$role), 0) = coalesce(hash(line.$role), 0) AND cell.$role IS NOT DISTINCT FROM line.$role

-- view cell_lines(lines, cells, is_same)
-- A row is a line of one of these cells.
SELECT cell.cell_id, line.basket, line.item FROM $lines AS line JOIN $cells AS cell ON $is_same;
