"""The settings that a statement carries, because its meaning depends on them."""

from collections.abc import Mapping

OLDEST_VERSION = "26.8"
# ClickHouse's defaults, where they depart from standard SQL. The user's own SQL keeps them.
USUAL = {
    "join_use_nulls": "0",
    "prefer_column_name_to_alias": "0",
    "cast_keep_nullable": "0",
    "allow_lossy_numeric_supertype": "0",
    "use_variant_as_common_type": "1",
    "joined_subquery_requires_alias": "1",
    "enable_materialized_cte": "0",
}
NEEDED = {name: "1" if value == "0" else "0" for name, value in USUAL.items()} | {
    "aggregate_functions_null_for_empty": "0",
    "count_distinct_implementation": "uniqExact",
    "empty_result_for_aggregation_by_empty_set": "0",
    "enable_positional_arguments": "1",
    "join_default_strictness": "ALL",
    "short_circuit_function_evaluation": "enable",
    "transform_null_in": "0",
}
# Under any other value, a job that passes one of the server's limits would go on with a part of its rows.
_LIMITED = ("read", "group_by", "sort", "result", "timeout", "set", "join", "transfer", "distinct")
WHOLE = {f"{name}_overflow_mode": "throw" for name in _LIMITED} | {
    "limit": "0",
    "offset": "0",
    "use_query_cache": "0",
}
# Compiling an expression takes about 40 ms, which few of our steps would win back.
QUICK = dict.fromkeys(
    ("compile_expressions", "compile_aggregate_expressions", "compile_sort_description"), "0"
)


def clause(settings: Mapping[str, str]) -> str:
    pairs = (f"{name} = {value if value.isdigit() else repr(value)}" for name, value in settings.items())
    return f"\nSETTINGS {', '.join(pairs)}" if settings else ""
