-- One row: the rule with its 2x2 table, observed and expected, and the verdict in plain words.
SELECT
    $columns,
    [[n_both, n_antecedent_only], [n_consequent_only, n_neither]] AS observed,
    [[chance_both, chance_antecedent_only], [chance_consequent_only, chance_neither]] AS expected,
    critical_value,
    assessment,
    CASE assessment
        WHEN 'untestable' THEN 'Nothing can be said: ' || CASE
            WHEN n_antecedent = 0 THEN 'no basket holds ' || antecedent_name
            WHEN n_consequent = 0 THEN 'no basket holds ' || consequent_name
            WHEN n_antecedent = n_baskets THEN 'every basket holds ' || antecedent_name
            ELSE 'every basket holds ' || consequent_name
        END || ', so there is nothing to compare with.'
        WHEN 'reversed' THEN 'The overall figures mislead (Simpson''s paradox). ' || shares
            || ' Yet among baskets of the same ' || $stratum_name || ', buying ' || antecedent_name || ' makes '
            || consequent_name || CASE WHEN cross_difference > 0 THEN ' less' ELSE ' more' END
            || ' likely on balance. The overall link comes from mixing groups that shop differently.'
            || CASE WHEN significant THEN '' ELSE ' It could also be chance.' END
        WHEN 'misleading' THEN 'The rule looks strong but is misleading. ' || shares || ' So buying ' || antecedent_name
            || ' makes ' || consequent_name || ' less likely, not more: the confidence is high only because '
            || consequent_name || ' is popular anyway.'
            || CASE WHEN significant THEN '' ELSE ' The gap itself could be chance.' END
        WHEN 'chance' THEN CASE
            WHEN cross_difference = 0 THEN 'There is no link. ' || shares || ' That is just what chance gives.'
            WHEN is_near_one THEN 'There is no clear link. ' || shares || ' A gap that small could be chance.'
            ELSE 'This could be chance. ' || shares || ' There are too few baskets behind that gap to rely on it'
                || $search_note || '.'
        END
        WHEN 'weak' THEN 'The two are practically independent. ' || shares
            || ' The gap is more than chance, but too small to act on.'
        WHEN 'stratum' THEN 'The ' || $stratum_name || ' can explain this. ' || shares || ' Among baskets of the same '
            || $stratum_name || ', too little of that gap is left to rely on.'
        WHEN 'basket_size' THEN 'Basket size can explain this. ' || shares || CASE
            WHEN cross_difference > 0 THEN ' But big baskets hold more of everything'
            ELSE ' But small baskets have little room for both'
        END || ', and allowing for that leaves too little to rely on.'
        WHEN 'one_customer' THEN 'One customer''s habit can explain this. ' || shares
            || ' Without the customer who buys them most, too little is left to rely on.'
        WHEN 'shorter_rule' THEN 'A shorter rule can explain this. ' || shares
            || ' But not every item clearly adds something: try the rule with one item fewer.'
        WHEN 'avoiding' THEN 'The two avoid each other. ' || shares || ' Buying ' || antecedent_name || ' makes '
            || consequent_name || ' less likely, by more than chance explains. One may stand in for the other.'
        ELSE 'The link is real. ' || shares || ' Buying ' || antecedent_name || ' makes ' || consequent_name
            || ' more likely, by more than chance explains.'
    END || $size_view AS verdict
FROM (
    SELECT
        *,
        CASE WHEN n_both = 0 THEN 'No basket with ' || antecedent_name || ' has '
            ELSE $confidence || ' of baskets with ' || antecedent_name || ' have '
        END || consequent_name || ', against ' || $expected_confidence || ' of all baskets.' AS shares
    FROM $assessed AS rule
) AS worded
