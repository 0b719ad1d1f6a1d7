-- A row is a rule with the number of baskets that its two sides would share through basket size alone.
--
-- A basket of s items has s - k places left beside an antecedent of k. For a pair, a band of sizes gives
-- n_a * n_b * sum(s * (s - 1)) / sum(s)^2, and longer sides take the higher moments in the same way.
SELECT rule.*, coalesce(sized.expected, 0) AS expected_by_size
FROM $rules AS rule
LEFT JOIN (
    SELECT
        cut.key, cut.consequent_key,
        sum(antecedent.n / left_side.moment * consequent.n / right_side.moment * whole.moment) AS expected
    FROM $rules AS cut
    JOIN $set_cells AS antecedent ON antecedent.key = cut.antecedent_key
    JOIN $set_cells AS consequent ON consequent.key = cut.consequent_key AND consequent.cell_id = antecedent.cell_id
    JOIN $size_moments AS whole ON whole.cell_id = antecedent.cell_id AND whole.k = cut.length
    JOIN $size_moments AS left_side ON left_side.cell_id = antecedent.cell_id AND left_side.k = cut.length - cut.consequent_length
    JOIN $size_moments AS right_side ON right_side.cell_id = antecedent.cell_id AND right_side.k = cut.consequent_length
    GROUP BY cut.key, cut.consequent_key
) AS sized ON sized.key = rule.key AND sized.consequent_key = rule.consequent_key
