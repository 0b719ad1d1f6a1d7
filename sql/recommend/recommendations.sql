-- A row is an item recommended to a basket, with the rule behind it.
SELECT chosen.basket, chosen.rank, offer.*
FROM $ranked AS chosen
JOIN $offers AS offer ON offer.place = chosen.place
