-- Give each basket a bit, and find the baskets that hold each of some itemsets.

-- expression exact_sum()
-- The value of a group of lines. A sum of doubles would differ in its last digits from run to run.
sum(CAST(line.value AS DECIMAL(28, 9)))

-- table basket_facts(baskets, basket_size, basket_stratum, basket_customer, basket_store, basket_date, basket_value): Describing baskets
-- A row is a basket with what the job needs to know about it; the other columns are constants.
--
-- Sizes up to 16 are bands of their own, and from there each band is a quarter wider than the last.
SELECT *, CASE WHEN size <= 16 THEN size ELSE 16 + CAST(ceil(ln(size / 16e0) / ln(1.25e0) - 1e-9) AS BIGINT) END AS band
FROM (
    SELECT
        $baskets.segment_id AS segment_id,
        basket,
        $basket_size AS size,
        coalesce(CAST($basket_stratum AS VARCHAR), '(blank)') AS stratum,
        CAST($basket_customer AS VARCHAR) AS customer,
        CAST($basket_store AS VARCHAR) AS store,
        CAST($basket_date AS DATE) AS date,
        CAST($basket_value AS DECIMAL(38, 9)) AS value
    FROM $baskets.counted_lines AS line
    GROUP BY $baskets.key
) AS basket;

-- view repeats(basket_facts, baskets)
-- One row: how many lines name an item that their basket has already.
SELECT (SELECT sum(n_rows) FROM $baskets.item_rows AS seen) - sum(size) AS n_repeats FROM $basket_facts AS basket;

-- table cells(basket_facts)
-- A row is a cell: the baskets of one segment, stratum and band of sizes.
SELECT
    row_number() OVER (ORDER BY segment_id ASC, stratum ASC NULLS LAST, band ASC) AS cell_id,
    dense_rank() OVER (ORDER BY segment_id ASC, stratum ASC NULLS LAST) AS stratum_id,
    segment_id, stratum, band, n_baskets, largest
FROM (
    SELECT segment_id, stratum, band, count(*) AS n_baskets, max(size) AS largest
    FROM $basket_facts AS basket
    GROUP BY segment_id, stratum, band
) AS cell;

-- table basket_slots(basket_facts, cells, baskets, lane, order)
-- A row is a basket with its own bit in a 64-bit word. All baskets of a word lie in one cell: word // 2^32.
--
-- The sign bit stays unused. Lanes let a cluster number a cell's baskets on many machines.
SELECT
    $baskets.key, cell_id, size, customer, store, date, value,
    (cell_id * 256 + lane) * 16777216 + CAST(floor(place / 63e0) AS BIGINT) AS word,
    CAST(1 AS BIGINT) << CAST(place % 63 AS INTEGER) AS flag
FROM (
    SELECT *, row_number() OVER (PARTITION BY cell_id, lane ORDER BY $order) - 1 AS place
    FROM (
        SELECT basket.*, cell.cell_id, $lane AS lane
        FROM $basket_facts AS basket
        JOIN $cells AS cell
            ON cell.segment_id = basket.segment_id AND cell.stratum = basket.stratum AND cell.band = basket.band
    ) AS placed
) AS numbered;

-- table members(itemsets, keys)
-- A row is an item of a set that is to be looked up in the baskets. The anchor is the set's rarest item.
SELECT key, length, ids[1] AS anchor, unnest(ids) AS id
FROM $itemsets AS itemset
WHERE key IN ($keys);

-- table item_words(coded_lines, slots, baskets): Finding the baskets of each rule
-- A row is an item with a bit for each basket of one word that holds it.
SELECT line.id, slot.word, bit_or(slot.flag) AS bits
FROM $coded_lines AS line
JOIN $slots.baskets AS slot USING ($baskets.key)
GROUP BY line.id, slot.word;

-- table item_slots(coded_lines, slots, baskets): Finding the baskets of each rule
-- A row is an item in a basket that holds it.
SELECT $slots.distinct line.id, slot.word, slot.flag
FROM $coded_lines AS line
JOIN $slots.baskets AS slot USING ($baskets.key);

-- table slot_words(item_slots)
-- A row is an item with a bit for each basket of one word that holds it.
SELECT id, word, bit_or(flag) AS bits FROM $item_slots AS line GROUP BY id, word;

-- shared set_words(members, item_words)
-- A row is a set with a bit for each basket of one word that holds all of its items.
--
-- A single item or a pair takes one row of the join, so it needs no grouping. The outer joins keep a planner from pairing
-- all the items of a word first.
SELECT member.key, anchor.word, anchor.bits & other.bits AS bits
FROM $members AS member
JOIN $item_words AS anchor ON anchor.id = member.anchor
LEFT JOIN $item_words AS other ON other.id = member.id AND other.word = anchor.word
WHERE member.length = CASE WHEN member.id = member.anchor THEN 1 ELSE 2 END AND coalesce(anchor.bits & other.bits, 0) <> 0
UNION ALL
SELECT member.key, anchor.word, bit_and(anchor.bits & other.bits) AS bits
FROM $members AS member
JOIN $item_words AS anchor ON anchor.id = member.anchor
LEFT JOIN $item_words AS other ON other.id = member.id AND other.word = anchor.word
WHERE member.length > 2 AND member.id <> member.anchor AND coalesce(anchor.bits & other.bits, 0) <> 0
GROUP BY member.key, member.length, anchor.word
HAVING count(*) = member.length - 1 AND bit_and(anchor.bits & other.bits) <> 0;

-- view occurrences(set_words, slots)
-- A row is a set in one basket that holds it.
SELECT held.key, slot.customer, slot.value
FROM $set_words AS held
JOIN $slots.baskets AS slot ON slot.word = held.word
WHERE (held.bits & slot.flag) <> 0;

-- table set_cells(set_words)
-- A row is a set with its number of baskets in one cell, where it has any.
SELECT key, word >> 32 AS cell_id, CAST(sum(bit_count(bits)) AS BIGINT) AS n
FROM $set_words AS held
GROUP BY 1, 2;
