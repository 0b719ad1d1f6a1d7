-- A row is a basket as the tail of the root 0, which stands for the empty itemset.
SELECT 0 AS root, ids AS tail, is_wanted, spread FROM $baskets AS basket
