-- A parameter that holds one value, a list or NULL, as a list of texts.
list_filter(
    if(typeof($value) LIKE '%]', TRY_CAST($value AS VARCHAR[]), [CAST($value AS VARCHAR)]), lambda text: text IS NOT NULL
)
