-- A cell without its case, surrounding spaces and Unicode form: no-break spaces and final sigmas included.
translate(nfc_normalize(lower(trim($cell, $blanks))), chr(160) || chr(8239) || 'ς', '  σ')
