-- A row is an itemset with a bit for each basket of one word that holds it and could hold a longer one.
SELECT sibling.parent, sibling.key, sibling.ids, sibling.id, sibling.min_count, held.word, held.bits
FROM (
    SELECT line.root, line.id, line.word, bit_or(line.flag) AS bits
    FROM (SELECT root, word, flag, unnest(tail) AS id FROM $slots AS slot) AS line
    JOIN $siblings AS frequent ON frequent.root = line.root AND frequent.id = line.id
    GROUP BY line.root, line.word, line.id
) AS held
JOIN $siblings AS sibling ON sibling.root = held.root AND sibling.id = held.id
