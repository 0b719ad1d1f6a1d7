-- A row is an item of the rules that one side lacks, with the 2x2 table of having it against being on the other side.
SELECT
    lacking.item,
    lacking.segment_id = 1 AS is_new,
    sold.n AS n_both,
    sold.n AS n_antecedent,
    selling.n_baskets AS n_consequent,
    selling.n_baskets + lacking.n_baskets AS n_baskets
FROM $items AS lacking
JOIN $items AS selling ON selling.item = lacking.item AND selling.segment_id <> lacking.segment_id
JOIN (
    SELECT id, CAST(sum(bit_count(bits)) AS BIGINT) AS n FROM $item_words AS held GROUP BY id
) AS sold ON sold.id = selling.id
WHERE lacking.n_rows = 0
