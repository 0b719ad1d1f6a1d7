"""The statements that create the macros and comment on them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from liftsql.commands import MACROS
from liftsql.contingency import COUNTS
from liftsql.formulas import describe, measure_names
from liftsql.macros.scalars import CONDITIONS, contingency_body, measure_body
from liftsql.macros.shortcut import body_of
from liftsql.macros.tables import table_macros
from liftsql.query.text import identifier_text, literal_text
from liftsql.version import __version__

SCHEMA = "liftsql"
# The end of each macro's comment. It is how any later release knows which macros are ours: never change it.
SIGNATURE = r"\(liftsql ([^ )]+)\)$"
NOT_INSTALLED = "The macros are not installed there. Nothing changed."


@dataclass(frozen=True)
class Macro:
    name: str
    parameters: str
    body: str
    comment: str
    is_table: bool = False

    def creation(self, schema: str) -> str:
        name, kind = f'{schema}."{self.name}"', " TABLE" * self.is_table
        return (
            f"CREATE OR REPLACE MACRO {name}({self.parameters}) AS{kind}\n{self.body};\n"
            f"COMMENT ON MACRO{kind} {name} IS {signed(self.comment)};\n"
        )


def signed(comment: str) -> str:
    return literal_text(f"{comment} (liftsql {__version__})")


def macros() -> list[Macro]:
    return [*tables(), *scalars()]


@cache
def tables() -> list[Macro]:
    return [
        Macro(
            table.name,
            ", ".join(f'"{name}" := NULL' for name in table.parameters),
            body_of(table),
            MACROS[table.name].help,
            is_table=True,
        )
        for table in table_macros()
    ]


@cache
def scalars() -> list[Macro]:
    measures = (
        Macro(name, ", ".join(COUNTS), measure_body(name), describe(name).definition)
        for name in measure_names()
    )
    return [
        *measures,
        Macro(
            "contingency",
            ", ".join(CONDITIONS),
            contingency_body(),
            "The four counts of two conditions over the rows of a group, as a struct.",
        ),
        Macro("version", "", literal_text(__version__), "The release that wrote these macros."),
    ]


def creations(schema: str, which: Iterable[Macro]) -> str:
    """`schema` is our own SQL for the place of the macros."""
    return "".join(macro.creation(schema) for macro in which)


def installation(schema: str) -> str:
    return f"CREATE SCHEMA IF NOT EXISTS {schema};\n{creations(schema, macros())}"


def removal(schema: str, name: str, is_table: bool) -> str:
    return f"DROP MACRO{' TABLE' * is_table} IF EXISTS {schema}.{identifier_text(name)};\n"


def installed(amount: str, versions_before: set[str]) -> str:
    older = ", ".join(sorted(versions_before - {__version__}))
    return f"Installed {amount} of liftsql {__version__} in the schema {SCHEMA}" + (
        f", in place of those of {older}." if older else "."
    )


def removed(amount: str, with_schema: bool) -> str:
    return f"Removed {amount}." + ("" if with_schema else f" The rest of the schema {SCHEMA} stays.")
