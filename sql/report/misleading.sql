-- A row is one of the misleading rules that fall furthest short of chance.
SELECT * FROM $rules AS rule WHERE is_misleading ORDER BY strength DESC, confidence DESC, place LIMIT $most
