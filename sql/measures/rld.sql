-- Relative linkage disequilibrium: leverage as a share of the furthest that the margins let it go that way.
-- range: 0 to 1
-- independence: 0
-- reference: Kenett and Salini (2008)
SELECT CASE
    WHEN both_surplus > 0 THEN both_surplus / (both_surplus + least(n_antecedent_only, n_consequent_only))
    WHEN margin_product > 0 THEN abs(both_surplus) / (abs(both_surplus) + least(n_both, n_neither))
END
