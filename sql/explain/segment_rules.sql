-- A row is a segment with the rule's counts, and whether it has enough baskets to take part in the test.
SELECT rule.*, fit.segment_id IS NOT NULL AS tested
FROM $rows AS rule
LEFT JOIN $fitted AS fit ON fit.segment_id = rule.segment_id
