-- A cell without what shields it from a spreadsheet: the apostrophe before a formula, or ="..." around an id.
CASE
    WHEN starts_with($cell, '''') THEN regexp_replace($cell, '^''(''*[-=+@\t\r])', '\1')
    WHEN starts_with($cell, '="') THEN regexp_replace($cell, '^="([^"]*)"\z', '\1')
    ELSE $cell
END
