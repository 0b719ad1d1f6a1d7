-- A row is a basket with a choice that may reach its top.
--
-- An antecedent's choices are needed up to the top, and one further for each that the basket turns down. It turns
-- down no more than it holds, and mostly its bits prove that there are far fewer.
SELECT
    $basket_key, ids, bits,
    unnest(generate_series(
        first_choice,
        least(last_choice, first_choice + $top - 1 + CASE WHEN n_early <= $spare THEN n_early ELSE array_length(ids) END)
    )) AS choice_id
FROM (
    SELECT $basket_key, ids, bits, first_choice, last_choice, bit_count(bits & early_bits) + n_sharing AS n_early
    FROM $matches AS held
    JOIN $menus AS menu ON menu.antecedent_id = held.antecedent_id
) AS held
