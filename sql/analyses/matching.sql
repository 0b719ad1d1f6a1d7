-- Match antecedents to baskets, and rank the items that each basket lacks. Bits rule out most work.

-- table antecedent_items(offers)
-- A row is an item of an antecedent that has offers.
SELECT antecedent_id, segment_id, unnest(antecedent) AS item
FROM (SELECT DISTINCT antecedent_id, segment_id, antecedent FROM $offers AS offer) AS side;

-- table rule_items(offers.*, antecedent_items, baskets)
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
    LEFT JOIN $baskets.item_rows AS seen ON seen.segment_id = named.segment_id AND seen.item = named.item
) AS numbered;

-- table choices(offers.*, rule_items)
-- A row is an item that an antecedent offers, with its best place and its turn among that antecedent's items.
SELECT
    *,
    row_number() OVER (PARTITION BY antecedent_id ORDER BY place ASC) AS turn,
    CAST(row_number() OVER (ORDER BY antecedent_id ASC, place ASC) AS INTEGER) AS choice_id
FROM (
    SELECT offer.antecedent_id, known.id, known.flag, min(offer.place) AS place
    FROM $offers AS offer
    JOIN $rule_items AS known ON known.segment_id = offer.segment_id AND known.item = offer.item
    GROUP BY offer.antecedent_id, known.id, known.flag
) AS best;

-- view held_items(baskets, rule_items)
-- A row is a basket with those of its items that the rules name. An id may repeat.
SELECT $baskets.key, list(id) AS ids, bit_or(flag) AS bits
FROM $baskets.lines AS line
JOIN $rule_items AS known USING ($baskets.item_key)
GROUP BY $baskets.key;

-- table antecedents(antecedent_items, rule_items)
-- A row is an antecedent as ids. It is looked for only in the baskets that hold its anchor, its rarest item.
SELECT
    member.antecedent_id,
    min(known.id) AS anchor,
    max(known.id) AS commonest,
    count(*) AS length,
    list(known.id) AS ids,
    bit_or(known.flag) AS bits
FROM $antecedent_items AS member
JOIN $rule_items AS known ON known.segment_id = member.segment_id AND known.item = member.item
GROUP BY member.antecedent_id;

-- view matches(held_items, baskets, antecedents)
-- A row is a basket with an antecedent that it holds. The cheap tests come first, and settle most cases.
--
-- LIMIT keeps the tests on lists out of the join, where they cost several times as much.
SELECT $baskets.key, ids, bits, antecedent_id
FROM (
    SELECT $baskets.key, held.ids, held.bits, side.antecedent_id, side.length, side.commonest, side.ids AS needed
    FROM (SELECT $baskets.key, ids, bits, unnest(ids) AS id FROM $held_items AS basket) AS held
    JOIN $antecedents AS side ON side.anchor = held.id AND (held.bits & side.bits) = side.bits
    LIMIT ALL
) AS likely
WHERE CASE
    WHEN length = 1 THEN true
    WHEN NOT list_contains(ids, commonest) THEN false
    WHEN length = 2 THEN true
    ELSE array_length(list_filter(needed, lambda id: list_contains(ids, id))) = length
END;

-- table menus(choices, top, spare)
-- A row is an antecedent with its run of choices, and the bits of the early ones. Some of those may share a bit.
SELECT
    antecedent_id,
    min(choice_id) AS first_choice,
    max(choice_id) AS last_choice,
    bit_or(flag) FILTER (WHERE turn <= $top + $spare) AS early_bits,
    count(*) FILTER (WHERE turn <= $top + $spare) - count(DISTINCT flag) FILTER (WHERE turn <= $top + $spare) AS n_sharing
FROM $choices AS choice
GROUP BY antecedent_id;

-- view reached(matches, menus, baskets, top, spare)
-- A row is a basket with a choice that may reach its top.
--
-- An antecedent's choices are needed up to the top, and one further for each that the basket turns down. It turns
-- down no more than it holds, and mostly its bits prove that there are far fewer.
SELECT
    $baskets.key, ids, bits,
    unnest(generate_series(
        first_choice,
        least(last_choice, first_choice + $top - 1 + CASE WHEN n_early <= $spare THEN n_early ELSE array_length(ids) END)
    )) AS choice_id
FROM (
    SELECT $baskets.key, ids, bits, first_choice, last_choice, bit_count(bits & early_bits) + n_sharing AS n_early
    FROM $matches AS held
    JOIN $menus AS menu ON menu.antecedent_id = held.antecedent_id
) AS held;

-- view lacking(reached, choices, baskets)
-- A row is an item that a basket lacks, with the place of the best offer for it.
SELECT $baskets.key, min(place) AS place
FROM (
    SELECT $baskets.key, held.ids, held.bits & choice.flag AS shared_bit, choice.id, choice.place
    FROM $reached AS held
    JOIN $choices AS choice ON choice.choice_id = held.choice_id
    LIMIT ALL
) AS offered
WHERE CASE WHEN shared_bit = 0 THEN true ELSE NOT list_contains(ids, id) END
GROUP BY $baskets.key, id;

-- table ranked(lacking, baskets, top): Matching rules to baskets
-- A row is one of the best items that a basket lacks, as the place of its offer.
SELECT *
FROM (
    SELECT basket, place, row_number() OVER (PARTITION BY $baskets.key ORDER BY place ASC) AS rank
    FROM $lacking AS item
) AS numbered
WHERE rank <= $top;
