-- The four counts of two conditions over a group's rows. Like corr(), it leaves out a row where either is NULL.
struct_pack(
    n_both := count(*) FILTER ($antecedent AND $consequent),
    n_antecedent := count($consequent) FILTER ($antecedent),
    n_consequent := count($antecedent) FILTER ($consequent),
    n_baskets := count($antecedent = $consequent)
)
