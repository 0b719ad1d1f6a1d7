-- A row is one of the misleading rules that fall furthest short of chance.
SELECT *, row_number() OVER (ORDER BY strength DESC NULLS LAST, confidence DESC, length ASC, place ASC) AS turn
FROM $rules AS rule
WHERE is_misleading
QUALIFY turn <= $most
