"""Read rules that were saved as a file, a table or a frame.

The rules always have these columns, and no measure, since `--measures` may have left any out:

- `antecedent`, `consequent`: sorted lists of items
- `n_both`, `n_antecedent`, `n_consequent`, `n_baskets`: BIGINT, or NULL in a table that lists only the sides
- `antecedent_label`, `consequent_label`: lists of text in step with the items, or NULL
- `segment_1` and so on: the value of each `--by` column; and `segment`, their key, or NULL
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from liftsql.contingency import COUNTS, ITEM_CHANGES, LABELS, SIDES, are_counts
from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.errors import LiftsqlError
from liftsql.formulas import measure_names
from liftsql.job import Job
from liftsql.query.rows import literal_rows
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import float_as_id, folded
from liftsql.read.kinds import kind_of
from liftsql.read.mlxtend_rules import in_our_terms, is_from_mlxtend
from liftsql.read.names import match_column
from liftsql.read.paths import looks_like_file
from liftsql.read.segments import key_type, parts_of, segment_key
from liftsql.read.table import Reading, Table
from liftsql.read.tables import open_source, open_table
from liftsql.wording import counted, listed

STEPS = Steps("read/saved_rules")
_SAVE_AGAIN = "Give a result of `liftsql rules` or `liftsql discover`."
BAD_COUNTS = f"the four counts are missing or contradict each other. {_SAVE_AGAIN}"
# What numbers the rows of an export, and so is no segment.
_ROW_NUMBERS = ("rule_id", "rule", "index", "unnamed: 0")
_PYTHON_ELEMENT = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|Decimal\('[^']*'\)|-?[0-9][-+.e0-9]*|True|False"""
_JSON_INTEGERS = r"\s*\[\s*(-?[0-9]{1,18}\s*,?\s*)*\]\s*"


@dataclass(frozen=True)
class SavedRules:
    rules: Relation
    # What messages call the file or table.
    name: str
    item_type: str
    n_rules: int
    has_counts: bool
    has_labels: bool
    # The --by columns that the rules were saved with, and the types of `segment_1` and so on.
    segment_names: Sequence[str]
    segment_types: Mapping[str, str]
    # Whether the counts are right only in proportion to each other, as those made from shares are.
    has_scaled_counts: bool = False


def read_rules(job: Job, source: Any, item_type: str, spellings: Relation | None = None) -> SavedRules:
    """The rules, with items cast to `item_type`; "" keeps the type that they were saved in.

    With a source's `spellings`, an item takes the spelling that stands for it there.
    """
    if job.dialect.is_native:
        return _read(job, _open(job, source), item_type, spellings)
    with _local_job(job) as local:
        is_table = isinstance(source, str) and not Path(source).is_file() and not looks_like_file(source)
        table = _fetch_table(job, local, source) if is_table else _open(local, source)
        saved = _read(local, table, _local_type(item_type, job.dialect.name), None)
        return replace(saved, rules=Relation("saved_rules", _as_literals(local, saved)))


def refit_rules(
    job: Job, source: Any, saved: SavedRules, item_type: str, spellings: Relation | None
) -> SavedRules:
    """`read_rules` for rules that were already read from `source`, which may be a pipe, in their own type."""
    if item_type in ("", saved.item_type) and spellings is None:
        return saved
    if not job.dialect.is_native:
        return read_rules(job, source, item_type)
    columns = job.engine.columns(job.prepare(bind("SELECT * FROM $rules", rules=saved.rules)))
    names = [*saved.segment_types, *SIDES, *COUNTS * saved.has_counts, *LABELS * saved.has_labels]
    kept = {name: columns[name] for name in names}
    refitted = _read(job, Table(saved.rules, kept, name=saved.name), item_type, spellings)
    return replace(refitted, segment_names=saved.segment_names, has_scaled_counts=saved.has_scaled_counts)


def _open(job: Job, source: Any) -> Table:
    if _is_empty_json(source):
        # JSON without a row has no header either.
        columns = dict.fromkeys(SIDES, "VARCHAR[]") | dict.fromkeys(COUNTS, "BIGINT")
        return Table(Relation("no_rules", _no_rows(columns)), columns, name=os.fsdecode(source))
    return open_source(job, source, Reading(names=SIDES))


def _is_empty_json(source: Any) -> bool:
    if not isinstance(source, str | os.PathLike):
        return False
    path = Path(source).expanduser()
    is_tiny = path.suffix.lower() in (".json", ".jsonl") and path.is_file() and path.stat().st_size < 16
    return is_tiny and b"".join(path.read_bytes().split()) in (b"", b"[]")


def _read(job: Job, table: Table, item_type: str, spellings: Relation | None) -> SavedRules:
    if is_from_mlxtend(table):
        table = in_our_terms(job, table, _segment_columns(table, "antecedents"))
        return replace(_read(job, table, item_type, spellings), has_scaled_counts=True)
    found = {name: column for name in (*SIDES, *LABELS, *COUNTS) if (column := _column(table, name))}
    if not found.keys() >= set(SIDES):
        raise LiftsqlError(
            f"{table.name} is not a table of rules: it has {listed(table.columns, 8)}, and no antecedent and"
            f" consequent. {_SAVE_AGAIN}"
        )
    has_counts, has_labels = found.keys() >= set(COUNTS), found.keys() >= set(LABELS)
    by = _segment_columns(table, found["antecedent"])
    parts = dict(zip(parts_of(by), by, strict=True))
    cells = STEPS.saved_cells(
        rows=_without_items(table),
        parts=join((bind(f"$cell AS {part},", cell=identifier(name)) for part, name in parts.items()), " "),
        **{side: _as_list(table, found[side]) for side in SIDES},
        **{label: _as_list(table, found[label]) if has_labels else None for label in LABELS},
        **{count: identifier(found[count]) if has_counts else None for count in COUNTS},
    ).held(f"Reading {table.name}")
    n_saved = _check(job, table, cells, has_counts)
    item_type = item_type or _saved_type(job, table, [found[side] for side in SIDES])
    item = cast_key(raw("saved_item"), _element_type(table, found["antecedent"]), item_type)
    members = STEPS.saved_members(cells=cells, item=item)
    if spellings is not None:
        members = STEPS.respelled_members(members=members, spellings=spellings, folded=folded(raw("item")))
    rules = STEPS.saved_rules(
        members, has_labels, raw("".join(f"{part}, " for part in parts)), segment_key(by)
    )
    n_rules = job.size(rules)
    _note_misfits(job, table, n_saved, n_rules, item_type)
    types = {part: table.columns[name] for part, name in parts.items()}
    return SavedRules(rules, table.name, item_type, n_rules, has_counts, has_labels, by, types)


def _without_items(table: Table) -> Relation:
    """A result of `compare` also has rows for single items."""
    if not (_column(table, "unsold_item") and (change := _column(table, "change"))):
        return table.step
    is_rule = "coalesce(CAST($change AS VARCHAR), '') NOT IN ($kinds)"
    return table.step.where(is_rule, change=identifier(change), kinds=join(ITEM_CHANGES))


def _column(table: Table, name: str) -> str | None:
    return match_column(name, table.columns)


def _segment_columns(table: Table, antecedent: str) -> list[str]:
    """The --by columns are those that come before the antecedent."""
    columns = list(table.columns)
    ours = {*_ROW_NUMBERS, *SIDES, *LABELS, *COUNTS, *measure_names()}
    return [
        column
        for column in columns[: columns.index(antecedent)]
        if column.lower() not in ours and table.headers.get(column, column) is not None
    ]


def _as_list(table: Table, column: str) -> Sql:
    if kind_of(table.columns[column]) == "list":
        return identifier(column)
    cell = bind("CAST($cell AS VARCHAR)", cell=identifier(column))
    other = STEPS.flat_list(cell) if _column(table, "rule_id") else STEPS.python_list(cell, _PYTHON_ELEMENT)
    return bind("coalesce($json, $other)", json=STEPS.json_list(cell).sql, other=other.sql)


def _element_type(table: Table, column: str) -> str:
    type_name = table.columns[column]
    return type_name.rpartition("[")[0] if kind_of(type_name) == "list" else "VARCHAR"


def _saved_type(job: Job, table: Table, sides: list[str]) -> str:
    """In text, ids that were integers are the ones without quotes."""
    if kind_of(table.columns[sides[0]]) == "list":
        element = _element_type(table, sides[0])
        return "VARCHAR" if kind_of(element) == "enum" or element == '"NULL"' else element
    match = "regexp_full_match(CAST($side AS VARCHAR), $pattern)"
    matches = join((bind(match, side=identifier(side), pattern=_JSON_INTEGERS) for side in sides), " AND ")
    query = bind("SELECT bool_and($matches) AS holds FROM $rows", matches=matches, rows=table.step)
    return "BIGINT" if job.rows(query)[0]["holds"] else "VARCHAR"


def comparable_segments(
    job: Job, saved: Sql, saved_type: str, source: Sql, source_type: str
) -> tuple[Sql, Sql]:
    """A saved segment and the source's, in forms that are equal where they mean the same."""
    if job.dialect.is_native:
        return cast_key(saved, saved_type, source_type or saved_type), source
    # A server has no cast that can't fail but the one to a number, so most types meet as text.
    if kind_of(saved_type) == kind_of(source_type) == "date":
        return bind("CAST($day AS TIMESTAMP)", day=saved), bind("CAST($day AS TIMESTAMP)", day=source)
    form = "TRY_CAST($text AS DOUBLE)" if kind_of(source_type) in ("float", "decimal") else "$text"
    return bind(form, text=_as_text(saved, saved_type)), bind(form, text=_as_text(source, source_type))


def _as_text(value: Sql, type_name: str) -> Sql:
    return (
        float_as_id(value) if kind_of(type_name) == "float" else bind("CAST($value AS VARCHAR)", value=value)
    )


def cast_key(value: Sql, saved_type: str, wanted_type: str) -> Sql:
    """A saved item or segment in the source's type, or NULL where it has no equal there."""
    if saved_type == wanted_type:
        return value
    text = _as_text(value, saved_type)
    if kind_of(wanted_type) == "integer":
        return STEPS.whole_number(text=text, type=raw(wanted_type)).sql
    return bind("TRY_CAST($text AS $type)", text=text, type=raw(wanted_type))


def _check(job: Job, table: Table, cells: Relation, has_counts: bool) -> int:
    """Return the number of rules."""
    census = job.row(STEPS.census(cells=cells, are_counts=raw(are_counts(*COUNTS))))
    if census["n_bad_sides"]:
        raise LiftsqlError(
            f"In {counted(census['n_bad_sides'], 'row')} of {table.name}, the antecedent or the consequent is"
            f' not a list of items such as ["bread", "butter"]. {_SAVE_AGAIN}'
        )
    if has_counts and census["n_bad_counts"]:
        raise LiftsqlError(f"In {counted(census['n_bad_counts'], 'row')} of {table.name}, {BAD_COUNTS}")
    return int(census["n_rules"])


def _note_misfits(job: Job, table: Table, n_saved: int, n_rules: int, item_type: str) -> None:
    if n_saved and not n_rules:
        raise LiftsqlError(
            f"No rule of {table.name} fits the source, whose items are of type {item_type}."
            " Give the --item column that the rules were mined from."
        )
    if n_saved > n_rules:
        job.summary.note(
            f"Left out {counted(n_saved - n_rules, 'rule')} of {table.name} with an item that is not of type"
            f" {item_type}, or is on both sides.",
            n_rules_left_out=n_saved - n_rules,
        )


@contextmanager
def _local_job(job: Job) -> Iterator[Job]:
    """A job on DuckDB beside one on a server. They share a summary."""
    with closing(DuckDBEngine()) as engine, engine.errors():
        local = Job(engine, progress=job.progress)
        local.summary = job.summary
        yield local


def _fetch_table(job: Job, local: Job, name: str) -> Table:
    rows = job.engine.arrow(f"SELECT * FROM {job.engine.table(name)}")
    return replace(open_table(local, rows), name=name)


def _local_type(type_name: str, dialect: str) -> str:
    """A server's type under DuckDB's name. Text loses its length, to which a cast would cut it."""
    from sqlglot import exp

    if not type_name:
        return ""
    if kind_of(type_name) in ("text", "enum"):
        return "VARCHAR"
    return exp.DataType.build(type_name, dialect=dialect, udt=True).sql("duckdb")


def _as_literals(local: Job, saved: SavedRules) -> Sql:
    """The rules as a query that reads no table, which any engine can run."""
    types = (
        dict.fromkeys(SIDES, f"{saved.item_type}[]")
        | dict.fromkeys(COUNTS, "BIGINT")
        | dict.fromkeys(LABELS, "VARCHAR[]")
        | dict(saved.segment_types)
        | {"segment": key_type(saved.segment_types)}
    )
    if not saved.n_rules:
        return _no_rows(types)
    rows = local.rows(bind("SELECT * FROM $rules ORDER BY ALL ASC NULLS LAST", rules=saved.rules))
    filled = [name for name in types if any(row[name] is not None for row in rows)]
    values = literal_rows([{name: row[name] for name in filled} for row in rows])
    return bind("SELECT $cells FROM ($values) AS saved", cells=_casts(types, filled), values=values)


def _no_rows(types: dict[str, str]) -> Sql:
    return bind("SELECT $cells WHERE false", cells=_casts(types, []))


def _casts(types: dict[str, str], filled: list[str]) -> Sql:
    return join(
        raw(f"CAST({name if name in filled else 'NULL'} AS {type_name}) AS {name}")
        for name, type_name in types.items()
    )
