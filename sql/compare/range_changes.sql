-- A row is a rule with the item whose absence from one side is clearest, if that absence is significant.
--
-- Alpha is divided among all items and both sides.
SELECT named.rule_id, absent.item AS unsold_item, absent.is_new, absent.fisher_p AS p_value
FROM $named_items AS named
JOIN $one_sided_items AS absent ON absent.item = named.item
WHERE named.segment_id = 1 AND absent.fisher_p * 2 * (SELECT count(DISTINCT item) FROM $item_rows AS seen) <= $alpha
QUALIFY row_number() OVER (PARTITION BY named.rule_id ORDER BY absent.fisher_p ASC NULLS LAST, absent.item ASC) = 1
