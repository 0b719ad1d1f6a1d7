-- One row: the rows that were read, and those whose basket or item is blank or only says that it is.
SELECT
    count(*) AS n_rows,
    count(*) FILTER (WHERE basket IS NULL) AS n_no_basket,
    count(*) FILTER (WHERE basket IS NOT NULL AND item IS NULL AND NOT is_empty_basket) AS n_no_item,
    count(*) FILTER (WHERE lower($basket_text) IN ($placeholders) OR lower($item_text) IN ($placeholders))
        AS n_placeholders,
    min(coalesce(
        CASE WHEN lower($basket_text) IN ($placeholders) THEN $basket_text END,
        CASE WHEN lower($item_text) IN ($placeholders) THEN $item_text END
    )) AS placeholder,
    count(*) FILTER (WHERE $quantity <= 0) AS n_returns
FROM $rows
