-- The parts of the scalar macros.

-- expression contingency(antecedent, consequent)
-- The four counts of two conditions over a group's rows. Like corr(), it leaves out a row where either is NULL.
struct_pack(
    n_both := count(*) FILTER ($antecedent AND $consequent),
    n_antecedent := count($consequent) FILTER ($antecedent),
    n_consequent := count($antecedent) FILTER ($consequent),
    n_baskets := count($antecedent = $consequent)
)

-- expression counts(are_counts, message, n_both, n_antecedent, n_consequent, n_baskets)
-- A scalar macro's arguments as a list of one struct. It is empty if one is NULL, and an error if they can't be.
--
-- `is_whole` catches shares given for counts. It comes first because its types are open until the call, which
-- spares DuckDB binding the whole formula when the macro is created.
list_filter(
    [struct_pack(
        is_whole := $n_both % 1 = 0,
        n_both := $n_both::BIGINT, n_antecedent := $n_antecedent::BIGINT,
        n_consequent := $n_consequent::BIGINT, n_baskets := $n_baskets::BIGINT
    )],
    lambda known: CASE known['is_whole'] AND $are_counts
        WHEN true THEN true WHEN false THEN error($message || known::VARCHAR)
    END
)
