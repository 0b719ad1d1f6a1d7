-- A row is an item of an antecedent that has offers.
SELECT antecedent_id, segment_id, unnest(antecedent) AS item
FROM (SELECT DISTINCT antecedent_id, segment_id, antecedent FROM $offers AS offer) AS side
