-- From lines to segments, with the number of baskets in each and the count that makes an itemset frequent there.

-- table segment_names(lines, columns, order)
-- A row is one combination of values of the --by columns, NULL included, with its number.
SELECT $columns, CAST(row_number() OVER (ORDER BY $order) AS INTEGER) AS segment_id
FROM (SELECT DISTINCT $columns FROM $lines AS line) AS seen;

-- table segment_lines(lines, segment_names): Reading the source
-- A row is a line with the number of its segment. From here on, a basket or an item of one segment has
-- nothing to do with its namesake in another.
SELECT line.*, coalesce(named.segment_id, unnamed.segment_id) AS segment_id
FROM $lines AS line
LEFT JOIN $segment_names AS named ON named.segment = line.segment
CROSS JOIN (SELECT max(segment_id) AS segment_id FROM $segment_names AS s WHERE segment IS NULL) AS unnamed;

-- view usable_lines(lines)
-- A row is a line that names both a basket and an item. Lines may repeat.
SELECT * FROM $lines AS line WHERE basket IS NOT NULL AND item IS NOT NULL;

-- table sampled_lines(baskets, one_in)
-- A row is an item in a sampled basket, once, or the line of an empty basket.
SELECT DISTINCT $baskets.key, item, is_empty_basket FROM $baskets.all_lines AS line WHERE hash(basket) % $one_in = 0;

-- table segments(lines, baskets): Counting baskets
-- A row is a segment (without --by, the whole source) with its baskets and the rows that can't be used.
SELECT
    segment_id,
    count(*) FILTER (WHERE n_usable > 0) AS n_baskets,
    CAST(sum(n_rows) AS BIGINT) AS n_rows,
    CAST(sum(n_rows - n_usable) AS BIGINT) AS n_left_out,
    max(n_usable) AS largest_basket,
    sum(CAST(n_usable AS DOUBLE) * (n_usable - 1)) AS n_meetings
FROM (
    SELECT
        $baskets.segment_id AS segment_id,
        count(*) AS n_rows,
        CASE WHEN basket IS NULL THEN 0 ELSE count(CASE WHEN item IS NOT NULL OR is_empty_basket THEN 1 END) END AS n_usable
    FROM $lines AS line
    GROUP BY $baskets.key
) AS basket
GROUP BY segment_id;

-- table item_rows(lines, baskets): Counting items
-- A row is an item with its number of lines, which is at least its number of baskets.
SELECT $baskets.segment_id AS segment_id, item, count(*) AS n_rows
FROM $lines AS line
GROUP BY $baskets.item_key;

-- view totals(n_items, baskets)
-- One row: what the summary says about the source.
SELECT
    count(*) FILTER (WHERE n_baskets > 0) AS n_segments,
    CAST(coalesce(sum(n_baskets), 0) AS BIGINT) AS n_baskets,
    CAST(coalesce(sum(n_rows), 0) AS BIGINT) AS n_rows,
    CAST(coalesce(sum(n_left_out), 0) AS BIGINT) AS n_left_out,
    coalesce(max(largest_basket), 0) AS largest_basket,
    (SELECT $n_items FROM $baskets.item_rows AS seen) AS n_items
FROM $baskets.segments AS segment;

-- view thresholds(min_count, min_support, baskets)
-- A row is a segment with the fewest baskets that meet both --min-count and --min-support.
--
-- The product of support and baskets may be off by a rounding, so one division has the last word.
SELECT
    segment_id,
    n_baskets,
    CAST(greatest(
        $min_count,
        CASE
            WHEN (guess - 1) / n_baskets >= $min_support THEN guess - 1
            WHEN guess / n_baskets >= $min_support THEN guess
            ELSE guess + 1
        END
    ) AS BIGINT) AS min_count
FROM (
    SELECT segment_id, n_baskets, ceil(CAST(n_baskets AS DOUBLE) * $min_support) AS guess
    FROM $baskets.segments AS segment
    WHERE n_baskets > 0
) AS guessed;

-- view with_segment(rows.*, columns, baskets)
-- A row is a result with the values of its segment.
SELECT result.*, $columns
FROM $rows AS result
JOIN $baskets.segment_names AS named ON named.segment_id = result.segment_id;
