"""The scripts that store the functions in PostgreSQL and remove them.

Users' views hold on to a function's parameters and columns, so both are a stored format. A release may add a
parameter or a column, but may change the meaning or the type of none.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import duckdb

from liftsql.analyses.evidence.adjustment import STRATUM_COLUMNS
from liftsql.analyses.evidence.value import VALUE_COLUMNS
from liftsql.commands import MACROS
from liftsql.contingency import COUNTS, LABELS, SIDES, are_counts
from liftsql.formulas import DEFAULT_COLUMNS, describe, measure_names, with_measures
from liftsql.macros.postgres.queries import DIALECT, SEGMENT_COLUMNS, SETTINGS, for_function
from liftsql.macros.scalars import wrong_counts
from liftsql.macros.script import SCHEMA, SIGNATURE, signed
from liftsql.query.fold import fold
from liftsql.query.sql import Relation, bind, raw
from liftsql.query.steps import Steps
from liftsql.query.text import literal_text
from liftsql.version import __version__

STEPS = Steps(Path(__file__).with_name("install.sql"))
_RULE = [*SEGMENT_COLUMNS, *SIDES, *COUNTS, *DEFAULT_COLUMNS]
# Each table function's columns. Those that a call doesn't ask for are NULL.
COLUMNS = {
    "rules": [*_RULE, *LABELS, "adjusted_lift", *STRATUM_COLUMNS, "n_customers", *VALUE_COLUMNS],
    "itemsets": [*SEGMENT_COLUMNS, "items", "length", "n", "support", "items_label"],
    "tracked_rules": [*_RULE, *LABELS],
}
_PARAMETER_TYPES = {"items": "text[]", "flag": "boolean", "number": "double precision", "integer": "bigint"}
_COLUMN_TYPES = {
    **dict.fromkeys((*SIDES, *LABELS, "items", "items_label", "segments"), "text[]"),
    **dict.fromkeys((*COUNTS, "length", "n", "n_customers"), "bigint"),
    **dict.fromkeys(("significant", "reversed"), "boolean"),
    "segment": "text",
}
_OWN_PATH = {"search_path": "pg_catalog, pg_temp"}
FUNCTIONS = STEPS.functions(raw(SCHEMA), SIGNATURE).sql
_TYPES = STEPS.types(raw(SCHEMA), SIGNATURE).sql


@dataclass(frozen=True)
class Function:
    name: str
    # Each with its type, as PostgreSQL prints it.
    parameters: Mapping[str, str]
    # What it returns, and its traits.
    returns: str
    body: str
    comment: str
    settings: Mapping[str, str]
    has_defaults: bool = False

    def creation(self) -> str:
        name, default = f'{SCHEMA}."{self.name}"', " DEFAULT NULL" * self.has_defaults
        parameters = ", ".join(f'"{one}" {kind}{default}' for one, kind in self.parameters.items())
        settings = "".join(f" SET {setting} = {value}" for setting, value in self.settings.items())
        return (
            f"CREATE OR REPLACE FUNCTION {name}({parameters})\nRETURNS {self.returns} LANGUAGE plpgsql"
            f"{settings} AS $function$\n{self.body}\n$function$;\n"
            f"COMMENT ON FUNCTION {name}({', '.join(self.parameters.values())}) IS {signed(self.comment)};\n"
        )

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(f'{name} {kind}' for name, kind in self.parameters.items())})"


def installation() -> str:
    """Statements for one transaction."""
    every, schema = functions(), raw(SCHEMA)
    names = " ".join(function.name for function in every)
    types = {_type_of(name): columns for name, columns in COLUMNS.items()}
    preparation = _block(
        STEPS.schema(schema),
        STEPS.check_free(schema, FUNCTIONS, _TYPES, names, " ".join(types).replace(f"{SCHEMA}.", "")),
        STEPS.retire(FUNCTIONS, ";".join(function.signature for function in every)),
        *(
            STEPS.row_type(raw(name), ", ".join(f'"{column}" {_column_type(column)}' for column in columns))
            for name, columns in types.items()
        ),
    )
    comments = "".join(f"COMMENT ON TYPE {name} IS {signed('A row of a result.')};\n" for name in types)
    return preparation + comments + "".join(function.creation() for function in every)


def removal() -> str:
    return _block(STEPS.removal(raw(SCHEMA), FUNCTIONS, _TYPES))


def _block(*steps: Relation) -> str:
    statements = "".join(f"{step.sql.text()};\n" for step in steps)
    return f"DO $block$\nDECLARE\n    found_one record;\n    detail text;\nBEGIN\n{statements}END\n$block$;\n"


def functions() -> list[Function]:
    version = f"BEGIN RETURN {literal_text(__version__)}; END"
    return [
        *(function for name in COLUMNS for function in _table_functions(name)),
        *map(_scalar, measure_names()),
        Function("version", {}, "text STABLE", version, "The release that wrote these functions.", {}),
    ]


def _type_of(name: str) -> str:
    return f"{SCHEMA}.{name}_row"


@cache
def _table_functions(name: str) -> tuple[Function, Function]:
    """The one that does the work, and the one that users call."""
    writer, returns = for_function(MACROS[name]), f"SETOF {_type_of(name)} STABLE"
    parameters = {one: _PARAMETER_TYPES.get(option.kind, "text") for one, option in writer.parameters.items()}
    lists = " ".join(one for one, option in writer.parameters.items() if option.kind in ("texts", "items"))
    running = STEPS.running(raw(_type_of(name)), raw(writer.query), lists, f"{SCHEMA}.{name}: ")
    values = ", ".join(f"CAST(${place} AS pg_catalog.text)" for place in range(1, len(parameters) + 1))
    passing = STEPS.passing_on(raw(f"{SCHEMA}.run_{name}"), f"{{{','.join(parameters)}}}", raw(values))
    # Numbers pass through text, and must lose no digit on the way.
    exact = {"extra_float_digits": "3"}
    return (
        Function(
            f"run_{name}",
            {"given": "jsonb", "path": "name[]"},
            returns,
            "#variable_conflict use_column\n" + running.sql.text(),
            f"The work of {SCHEMA}.{name}, which is the one to call.",
            SETTINGS | _OWN_PATH,
        ),
        Function(name, parameters, returns, passing.sql.text(), MACROS[name].help, exact, has_defaults=True),
    )


def measure_query(name: str, arguments: Sequence[str]) -> str:
    """A subquery for a measure of four cells."""
    cells = ", ".join(f"CAST({cell} AS bigint)" for cell in arguments)
    counts = raw(f"SELECT * FROM (VALUES ({cells})) AS given ({', '.join(COUNTS)})")
    measured = with_measures(Relation("counts", counts, native=True), [name])
    query = bind(f"SELECT {name} FROM $rows AS measured", rows=measured)
    return f"({DIALECT.statement(query, None, DIALECT.translate, True)})"


@cache
def _scalar(name: str) -> Function:
    body = STEPS.measuring(
        raw(are_counts(*COUNTS)), wrong_counts(name), raw(measure_query(name, ["$1", "$2", "$3", "$4"]))
    )
    return Function(
        name,
        dict.fromkeys(COUNTS, "double precision"),
        f"{_column_type(name)} IMMUTABLE STRICT PARALLEL SAFE",
        body.sql.text(),
        describe(name).definition,
        {"jit": "off"} | _OWN_PATH,
    )


def _column_type(name: str) -> str:
    return _COLUMN_TYPES.get(name) or _measure_types().get(name, "double precision")


@cache
def _measure_types() -> dict[str, str]:
    """Those that are no doubles."""
    counts = raw(f"SELECT {', '.join(f'CAST(1 AS BIGINT) AS {name}' for name in COUNTS)}")
    with duckdb.connect() as con:
        rows = con.sql(fold(with_measures(Relation("counts", counts), measure_names()).sql))
        types = dict(zip(rows.columns, map(str, rows.types), strict=True))
    return {name: kind.replace("VARCHAR", "text").lower() for name, kind in types.items() if kind != "DOUBLE"}
