-- A row is an item that may be frequent. Ids start at 1 with the commonest.
--
-- An itemset's key is the XOR of its items' codes, so the key of any subset is one operation away.
-- itemsets/census.sql checks that no two keys agree; the clock lets a run that fails that succeed next time.
SELECT *, hash(id + epoch_us(current_timestamp)) AS code
FROM (
    SELECT
        CAST(row_number() OVER (ORDER BY segment_id ASC, n_rows DESC, item ASC) AS INTEGER) AS id,
        item, segment_id, n_rows, n_baskets, min_count
    FROM $searched_item_rows AS seen
    JOIN $thresholds AS threshold USING (segment_id)
    WHERE n_rows >= min_count AND $is_searched
) AS numbered
