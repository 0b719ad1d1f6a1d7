-- A row is a line of a wanted basket.
SELECT * FROM $usable_lines AS line JOIN $wanted_baskets AS wanted USING ($basket_key)
