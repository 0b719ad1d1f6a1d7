-- A row is a basket as its distinct ids, commonest first.
SELECT list_filter(ids, lambda id, place: place = 1 OR id <> ids[place - 1]) AS ids
FROM (SELECT list_sort(list(id), 'ASC') AS ids FROM $marked_lines WHERE $in_part GROUP BY $basket_key)
