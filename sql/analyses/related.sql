-- Make one row of the findings that link one group of items.

-- table twin_suspects(baskets, floors)
-- A row is an item whose first and last basket, in a random order, are those of another item too.
SELECT segment_id, item
FROM (
    SELECT $baskets.segment_id AS segment_id, item, count(*) AS n_rows, min(hash(basket)) AS low, max(hash(basket)) AS high
    FROM $baskets.lines AS line
    GROUP BY $baskets.item_key
) AS seen
JOIN $floors AS segment USING (segment_id)
WHERE n_rows >= segment.lowest
QUALIFY count(*) OVER (PARTITION BY segment_id, low, high) > 1;

-- table twins(baskets, twin_suspects, is_allowed, role)
-- A row is an item that is in just the same baskets as another, with the first such item.
--
-- Two of them show the link, and the rest are spare. Items that the options treat differently can't stand for each other.
SELECT
    segment_id, item,
    min(item) OVER (PARTITION BY segment_id, n, signature) AS first_twin,
    row_number() OVER (PARTITION BY segment_id, n, signature, role ORDER BY item ASC) > 2 AS is_spare
FROM (
    SELECT segment_id, item, count(*) AS n, bit_xor(hash(basket)) AS signature
    FROM (
        SELECT DISTINCT suspect.segment_id, item, basket
        FROM $baskets.lines AS line
        JOIN $twin_suspects AS suspect USING ($baskets.item_key)
    ) AS held
    GROUP BY segment_id, item
) AS signed
JOIN (SELECT segment_id, item, $role AS role FROM $twin_suspects AS suspect WHERE $is_allowed) AS allowed USING (segment_id, item)
QUALIFY count(*) OVER (PARTITION BY segment_id, n, signature) > 1;

-- table ranked(findings.*, strength)
-- A row is a finding with its place in its segment.
SELECT *, row_number() OVER (PARTITION BY segment_id ORDER BY rank_by DESC, antecedent ASC, consequent ASC) AS place
FROM (SELECT *, $strength AS rank_by FROM $findings AS finding) AS measured;

-- expression strength()
-- The size of an excess. Sums of doubles differ in their last digits from run to run, which must not decide a tie.
floor(abs(excess) * 1e6 + 0.5e0)

-- table members(ranked)
-- A row is an item of a finding.
SELECT segment_id, place, length, rank_by, unnest(list_concat(antecedent, consequent)) AS item FROM $ranked AS finding;

-- table circles(members, links, twins, strength)
-- A row is an item of a finding's circle: its own items, their twins, and those linked to each of them at least half as strongly.
SELECT segment_id, place, item FROM $members AS member
UNION
SELECT member.segment_id, member.place, twin.item
FROM $members AS member
JOIN $twins AS own ON own.segment_id = member.segment_id AND own.item = member.item
JOIN $twins AS twin ON twin.segment_id = own.segment_id AND twin.first_twin = own.first_twin
UNION
SELECT member.segment_id, member.place, link.other AS item
FROM $members AS member
JOIN (
    SELECT segment_id, antecedent[1] AS item, consequent[1] AS other, $strength AS rank_by FROM $links AS rule WHERE length = 2
) AS link ON link.segment_id = member.segment_id AND link.item = member.item
WHERE 2 * link.rank_by >= member.rank_by
GROUP BY member.segment_id, member.place, member.length, link.other
HAVING count(*) = member.length;

-- table parents(members, circles)
-- A row is a finding that lies within the circle of a better one, with the best of those.
SELECT segment_id, place, min(better) AS parent
FROM (
    SELECT member.segment_id, member.place, circle.place AS better
    FROM $members AS member
    JOIN $circles AS circle ON circle.segment_id = member.segment_id AND circle.item = member.item
    WHERE circle.place < member.place
    GROUP BY member.segment_id, member.place, member.length, circle.place
    HAVING count(*) = member.length
) AS inside
GROUP BY segment_id, place;

-- table heads(ranked.*, parents, top)
-- A row is one of a segment's first findings that lie in no better one's circle.
SELECT *
FROM (
    SELECT finding.*, row_number() OVER (PARTITION BY finding.segment_id ORDER BY finding.place ASC) AS nth_row
    FROM $ranked AS finding
    LEFT JOIN $parents AS child ON child.segment_id = finding.segment_id AND child.place = finding.place
    WHERE child.place IS NULL
) AS numbered
WHERE nth_row <= $top;

-- table passed_over(parents, heads, top)
-- A row is a finding that would have been listed, were it not in a better one's circle.
SELECT child.*
FROM $parents AS child
LEFT JOIN $heads AS last_row ON last_row.segment_id = child.segment_id AND last_row.nth_row = $top
WHERE last_row.place IS NULL OR child.place < last_row.place;

-- view own_rows(heads)
-- A row is a listed finding, as the first of those that its row stands for.
SELECT segment_id, place AS head, place, 0 AS depth FROM $heads AS finding;

-- view children(previous, passed_over, deepest)
-- A row is a finding that a listed one stands for, one step further away.
SELECT child.segment_id, above.head, child.place, above.depth + 1 AS depth
FROM $previous AS above
JOIN $passed_over AS child ON child.segment_id = above.segment_id AND child.parent = above.place
WHERE above.depth < $deepest;

-- table with_related(heads.*, covered, circles, members)
-- A row is a listed finding with the other items of the findings that it stands for.
SELECT finding.*, coalesce(others.items, finding.antecedent[1:0]) AS related
FROM $heads AS finding
LEFT JOIN (
    SELECT near.segment_id, near.head, list(near.item ORDER BY near.item ASC) AS items
    FROM (
        SELECT DISTINCT covered.segment_id, covered.head, circle.item
        FROM $covered AS covered
        JOIN $circles AS circle ON circle.segment_id = covered.segment_id AND circle.place = covered.place
    ) AS near
    LEFT JOIN $members AS own ON own.segment_id = near.segment_id AND own.place = near.head AND own.item = near.item
    WHERE own.place IS NULL
    GROUP BY near.segment_id, near.head
) AS others ON others.segment_id = finding.segment_id AND others.head = finding.place;
