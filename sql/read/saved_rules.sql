-- Saved rules are read back: the sides become lists, the counts are checked, and each item takes the source's
-- type and spelling. Rules in mlxtend's shape first get counts from their shares.

-- table shares(rows, order, shares)
-- A row is a rule under mlxtend's names, with its shares of baskets as numbers and its segment numbered from 1.
SELECT
    *,
    dense_rank() OVER (ORDER BY $order) AS liftsql_segment,
    [$shares, 1] AS liftsql_shares
FROM $rows AS saved;

-- view distinct_shares(shares)
-- A row is a segment with the different shares of baskets that its rules have.
SELECT liftsql_segment, list(DISTINCT share) AS shares
FROM (SELECT liftsql_segment, unnest(liftsql_shares) AS share FROM $shares)
GROUP BY liftsql_segment
ORDER BY liftsql_segment ASC;

-- expression json_list(cell)
-- A cell that holds a JSON array, as a list of text; NULL if it holds anything else.
CASE
    WHEN json_valid($cell) AND starts_with(ltrim($cell), '[') THEN json_extract_string($cell, '$[*]')
END;

-- expression flat_list(cell)
-- A cell that --shape flat wrote, as a list of text.
list_transform(
    regexp_extract_all($cell || ', ', '("(?:[^"]|"")*"|[^,]+), ', 1),
    lambda name: CASE WHEN starts_with(name, '"') THEN replace(name[2:-2], '""', '"') ELSE name END
);

-- expression python_list(cell, element)
-- A cell that holds a list as Python or NumPy prints it, as a list of text; NULL if it holds anything else.
-- A cast to a list would read the escapes wrongly.
CASE WHEN regexp_full_match($cell, '\[\s*(?:(?:' || $element || ')[,\s]*)*\]') THEN list_transform(
    regexp_extract_all($cell, $element),
    lambda element: CASE
        WHEN element IN ('True', 'False') THEN lower(element)
        WHEN starts_with(element, 'Decimal') THEN element[10:-3]
        WHEN element[1] NOT IN ('''', '"') THEN element
        ELSE array_to_string(list_transform(
            regexp_extract_all(element[2:-2], '\\x[0-9a-f]{2}|\\u[0-9a-f]{4}|\\U[0-9a-f]{8}|\\.|[^\\]+'),
            lambda piece: CASE
                WHEN piece[1] <> '\' THEN piece
                WHEN length(piece) > 2 THEN chr(CAST('0x' || piece[3:] AS INTEGER))
                ELSE translate(piece[2], 'tnr', chr(9) || chr(10) || chr(13))
            END
        ), '')
    END
) END;

-- expression whole_number(text, type)
-- A text as an integer of some type, or NULL. A plain cast would round 12.7 to 13.
CASE WHEN regexp_full_match($text, '\s*[-+]?[0-9]+(\.0*)?\s*') THEN TRY_CAST($text AS $type) END;

-- view saved_cells(rows, antecedent, consequent, antecedent_label, consequent_label, parts, n_both, n_antecedent, n_consequent, n_baskets)
-- A row is a saved rule with its sides as lists and its counts as numbers. An unreadable cell is NULL.
SELECT
    $antecedent AS antecedent,
    $consequent AS consequent,
    CAST($antecedent_label AS VARCHAR[]) AS antecedent_label,
    CAST($consequent_label AS VARCHAR[]) AS consequent_label,
    $parts
    TRY_CAST($n_both AS BIGINT) AS n_both,
    TRY_CAST($n_antecedent AS BIGINT) AS n_antecedent,
    TRY_CAST($n_consequent AS BIGINT) AS n_consequent,
    TRY_CAST($n_baskets AS BIGINT) AS n_baskets
FROM $rows AS saved;

-- view census(cells, are_counts)
-- One row: how many rules were saved, and how many of them are damaged in each way.
SELECT
    count(*) AS n_rules,
    count(*) FILTER (
        WHERE NOT coalesce(
            list_count(antecedent) = len(antecedent) AND len(antecedent) > 0
            AND list_count(consequent) = len(consequent) AND len(consequent) > 0,
            false
        )
    ) AS n_bad_sides,
    count(*) FILTER (WHERE NOT coalesce($are_counts, false)) AS n_bad_counts
FROM $cells;

-- view saved_members(cells, item)
-- A row is one item of a saved rule, in the type that the source's items have; NULL if it can't have it.
SELECT * EXCLUDE (saved_item), $item AS item
FROM (
    SELECT
        * EXCLUDE (antecedent, consequent, antecedent_label, consequent_label),
        unnest(antecedent || consequent) AS saved_item,
        unnest(list_resize(coalesce(antecedent_label, []), len(antecedent)) || coalesce(consequent_label, [])) AS label,
        generate_subscripts(antecedent || consequent, 1) <= len(antecedent) AS in_antecedent
    FROM (SELECT *, row_number() OVER () AS rule_number FROM $cells)
)
WHERE in_antecedent IS NOT NULL;

-- view respelled_members(members, spellings, folded)
-- A row is one item of a saved rule, spelled as the source spells it.
SELECT member.* REPLACE (coalesce(spelled.item, member.item) AS item)
FROM (SELECT *, $folded AS folded FROM $members) AS member
LEFT JOIN (SELECT DISTINCT folded, item FROM $spellings WHERE item IS NOT NULL) AS spelled USING (folded);

-- table saved_rules(members, has_labels, parts, key)
-- A row is a saved rule whose items the source could hold, with each side sorted and its labels in step.
WITH distinct_members AS (
    SELECT rule_number, $parts n_both, n_antecedent, n_consequent, n_baskets, in_antecedent, item, min(label) AS label
    FROM $members
    GROUP BY ALL
),
sides AS (
    SELECT
        $parts n_both, n_antecedent, n_consequent, n_baskets,
        list_sort(list({'item': item, 'label': label}) FILTER (in_antecedent), 'ASC') AS held,
        list_sort(list({'item': item, 'label': label}) FILTER (NOT in_antecedent), 'ASC') AS implied
    FROM distinct_members
    GROUP BY rule_number, $parts n_both, n_antecedent, n_consequent, n_baskets
    -- Two saved spellings of one item can turn a rule into a -> a.
    HAVING count(DISTINCT item) = count(*)
)
SELECT
    list_transform(held, lambda member: member.item) AS antecedent,
    list_transform(implied, lambda member: member.item) AS consequent,
    n_both, n_antecedent, n_consequent, n_baskets,
    CASE WHEN $has_labels THEN list_transform(held, lambda member: member.label) END AS antecedent_label,
    CASE WHEN $has_labels THEN list_transform(implied, lambda member: member.label) END AS consequent_label,
    $parts $key AS segment
FROM sides;
