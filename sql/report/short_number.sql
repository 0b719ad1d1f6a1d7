-- A number as text that JavaScript reads, without the digits that a page never shows.
replace(CASE WHEN abs($number) >= 100 THEN printf('%.2f', $number) ELSE printf('%.5g', $number) END, 'inf', 'Infinity')
