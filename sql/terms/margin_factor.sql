-- The part of a table's hypergeometric probability that its margins fix.
--
-- Write k! as (k / e)^k * sqrt(2 pi f(k)). A table's probability is then exp(-(its four deviances)) *
-- sqrt(margin_factor / (f of its four cells)), where margin_factor is (f of the four margins) / (2 pi
-- f(n_baskets)).
--
-- f(k) is k + 1/6 + a continued fraction, which gives k! within 2e-9 for every whole k from 0 on.
-- tests/formulas/fit_factorial.py fits it.
SELECT CAST(1 AS DOUBLE)
* (n_antecedent + 1.666666666667e-1 + 1.388865977e-2 / (n_antecedent + 3.437111623e-1
    + 1.910771163e-1 / (n_antecedent + 3.086557197e-1
    + 2.085857930e-2 / (n_antecedent - 5.269974270e-2))))
* (n_baskets - n_antecedent + 1.666666666667e-1 + 1.388865977e-2 / (n_baskets - n_antecedent + 3.437111623e-1
    + 1.910771163e-1 / (n_baskets - n_antecedent + 3.086557197e-1
    + 2.085857930e-2 / (n_baskets - n_antecedent - 5.269974270e-2))))
* (n_consequent + 1.666666666667e-1 + 1.388865977e-2 / (n_consequent + 3.437111623e-1
    + 1.910771163e-1 / (n_consequent + 3.086557197e-1
    + 2.085857930e-2 / (n_consequent - 5.269974270e-2))))
* (n_baskets - n_consequent + 1.666666666667e-1 + 1.388865977e-2 / (n_baskets - n_consequent + 3.437111623e-1
    + 1.910771163e-1 / (n_baskets - n_consequent + 3.086557197e-1
    + 2.085857930e-2 / (n_baskets - n_consequent - 5.269974270e-2))))
/ (n_baskets + 1.666666666667e-1 + 1.388865977e-2 / (n_baskets + 3.437111623e-1
    + 1.910771163e-1 / (n_baskets + 3.086557197e-1
    + 2.085857930e-2 / (n_baskets - 5.269974270e-2))))
/ 6.283185307179586e0
