-- One row: which decimal marks fit a column of typed numbers, with a cell that rules out each.
SELECT
    min(typed) FILTER (NOT fits_point AND NOT fits_comma) AS not_number,
    min(typed) FILTER (NOT fits_point) AS not_point,
    min(typed) FILTER (NOT fits_comma) AS not_comma,
    max(coalesce(typed, '')) FILTER (digits IS NULL) AS missing,
    min(typed) FILTER (regexp_matches(digits, '[.,]')) AS marked,
    coalesce(bool_and(regexp_full_match(typed, '-?\d+(\.\d+)?')), true) AS all_plain
FROM (
    SELECT
        typed,
        digits,
        regexp_full_match(digits, '[-+]?((\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?|\.\d+)([eE][-+]?\d\d?)?') AS fits_point,
        regexp_full_match(digits, '[-+]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)([eE][-+]?\d\d?)?') AS fits_comma
    FROM (SELECT typed, $digits AS digits FROM (SELECT DISTINCT $cell AS typed FROM $rows))
)
