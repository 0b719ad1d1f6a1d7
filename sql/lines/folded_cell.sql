-- A cell without its case, surrounding spaces and Unicode form.
CASE
    WHEN strlen($cell) = length($cell) THEN lower(trim($cell, $blanks))
    ELSE translate(nfc_normalize(lower(trim($cell, $blanks))), $variants, $plain)
END
