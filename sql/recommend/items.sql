-- A row is an item that the rules name, with the bit that stands for it. Ids start at 1 with the rarest.
--
-- Many items share each bit, so a basket's bits can prove only that it lacks an item.
SELECT *, CAST(1 AS BIGINT) << CAST(id % 63 AS INTEGER) AS flag
FROM (
    SELECT
        named.segment_id,
        named.item,
        CAST(row_number() OVER (ORDER BY coalesce(seen.n_rows, 0) ASC, named.segment_id ASC, named.item ASC) AS INTEGER) AS id
    FROM (
        SELECT segment_id, item FROM $antecedent_items AS member
        UNION
        SELECT segment_id, item FROM $offers AS offer
    ) AS named
    LEFT JOIN $item_rows AS seen ON seen.segment_id = named.segment_id AND seen.item = named.item
) AS numbered
