-- A basket, from one JSON object that maps each basket's id to the list of its items.
SELECT entry.key AS basket, entry.value AS items
FROM (
    SELECT unnest(map_entries(CAST(json AS MAP(VARCHAR, $item_type[])))) AS entry
    FROM read_json_objects($options, format = 'unstructured')
)
