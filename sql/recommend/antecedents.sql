-- A row is an antecedent as ids. It is looked for only in the baskets that hold its anchor, its rarest item.
SELECT
    member.antecedent_id,
    min(known.id) AS anchor,
    max(known.id) AS commonest,
    count(*) AS length,
    list(known.id) AS ids,
    bit_or(known.flag) AS bits
FROM $antecedent_items AS member
JOIN $rule_items AS known ON known.segment_id = member.segment_id AND known.item = member.item
GROUP BY member.antecedent_id
