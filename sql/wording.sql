-- How numbers and rules are put into words. A verdict holds these expressions, because a macro must give it too.
-- The terminal and the report evaluate the same ones, so no figure is worded in two ways.

-- expression percent(share)
-- A share as text, with decimals only where it is near 0 or 1.
replace(CASE
    WHEN $share IN (0, 1) OR ($share >= 0.0995e0 AND $share < 0.995e0) THEN CAST(CAST(floor($share * 100 + 0.5e0) AS BIGINT) AS VARCHAR)
    WHEN $share >= 0.9995e0 THEN 'over 99.9'
    WHEN $share >= 0.00995e0 THEN CAST(CAST($share * 100 AS DECIMAL(9, 1)) AS VARCHAR)
    WHEN $share >= 0.0001e0 THEN CAST(CAST($share * 100 AS DECIMAL(9, 2)) AS VARCHAR)
    ELSE 'under 0.01'
END || '%', '.0%', '%');

-- expression amount(n, digits)
-- A number of baskets as text: with a decimal if it is small, and with commas if it is large.
CASE
    WHEN $n = floor($n) AND $n < 10 THEN CAST(CAST($n AS BIGINT) AS VARCHAR)
    WHEN $n < 0.05e0 THEN 'almost none'
    WHEN $n < 10 THEN CAST(CAST($n AS DECIMAL(9, 1)) AS VARCHAR)
    WHEN $n < 999.5e0 THEN $digits
    WHEN $n < 999999.5e0 THEN left($digits, length($digits) - 3) || ',' || right($digits, 3)
    ELSE CAST(CAST($n / 1e6 AS DECIMAL(20, 2)) AS VARCHAR) || ' million'
END;

-- expression shares(n_both, antecedent, consequent, confidence, expected_confidence, population, explanation, adjusted)
-- A rule as a sentence, from the names of its sides and from its shares as `percent` words them.
-- Where an `explanation` predicts more than chance does, the rule is set against that `adjusted` share.
CASE WHEN $n_both = 0 THEN 'No basket with ' || $antecedent || ' has '
    ELSE $confidence || ' of baskets with ' || $antecedent || ' have '
END || $consequent || coalesce(
    ', where ' || CASE $explanation
        WHEN 'basket_size' THEN 'basket size alone'
        WHEN 'stratum' THEN 'the adjustment alone'
        WHEN 'store' THEN 'basket size and the store'
        WHEN 'date' THEN 'basket size and the date'
        WHEN 'customer' THEN 'basket size and customers'' tastes'
        WHEN 'shorter_rule' THEN 'a shorter rule'
    END || ' would give ' || $adjusted,
    ', against ' || $expected_confidence || ' of ' || $population
) || '.';

-- expression note(near_one)
-- The first thing that speaks against a rule, or '' if nothing does. What wasn't measured is NULL.
CASE
    WHEN is_misleading THEN 'misleading'
    WHEN reversed THEN 'reversed'
    WHEN n_both = 0 THEN 'never together'
    WHEN NOT significant THEN 'may be chance'
    WHEN lift > 1 / $near_one AND lift < $near_one THEN 'lift near 1'
    WHEN lift < 1 THEN 'negative'
    WHEN adjusted_lift < $near_one THEN 'explained away'
    ELSE ''
END;
