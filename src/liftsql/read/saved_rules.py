"""Read rules that were saved as a file, a table or a frame.

The step that comes back always has these columns, and no measure, since `--measures` may have left any out:

- `antecedent`, `consequent`: sorted lists of items
- `n_both`, `n_antecedent`, `n_consequent`, `n_baskets`: BIGINT, or NULL in a table that lists only the sides
- `antecedent_label`, `consequent_label`: lists of text in step with the items, or NULL
- `segment`: the value of the `--by` column, or NULL
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from liftsql.contingency import COUNTS, SIDES
from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.errors import LiftsqlError
from liftsql.formulas import measure_names
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.read.cells import folded
from liftsql.read.kinds import kind_of
from liftsql.read.mlxtend_rules import in_our_terms, is_from_mlxtend
from liftsql.read.names import match_column
from liftsql.read.paths import looks_like_file
from liftsql.read.tables import Table, open_table
from liftsql.result import literal_rows
from liftsql.wording import counted, listed

LABELS = ("antecedent_label", "consequent_label")
_SAVE_AGAIN = "Give a result of `liftsql rules` or `liftsql discover`."
# What numbers the rows of an export, and so is no segment.
_ROW_NUMBERS = ("rule_id", "rule", "index", "unnamed: 0")
_PYTHON_ELEMENT = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|Decimal\('[^']*'\)|-?[0-9][-+.e0-9]*|True|False"""
_JSON_INTEGERS = r"\s*\[\s*(-?[0-9]{1,18}\s*,?\s*)*\]\s*"


@dataclass(frozen=True)
class SavedRules:
    step: Relation
    # What messages call the file or table.
    name: str
    item_type: str
    n_rules: int
    has_counts: bool
    has_labels: bool
    # The --by column that the rules were saved with.
    segment_name: str | None
    segment_type: str
    # Whether the counts are right only in proportion to each other, as those made from shares are.
    has_scaled_counts: bool = False


def read_rules(job: Job, source: Any, item_type: str, spellings: Relation | None = None) -> SavedRules:
    """Define `saved_rules`, with items cast to `item_type`; "" keeps the type that they were saved in.

    With a source's `spellings`, an item takes the spelling that stands for it there.
    """
    if job.engine.dialect.name == "duckdb":
        return _read(job, _open(job, source), item_type, spellings)
    with _local_job(job) as local:
        is_table = isinstance(source, str) and not Path(source).is_file() and not looks_like_file(source)
        table = _fetch_table(job, local, source) if is_table else _open(local, source)
        saved = _read(local, table, _local_type(item_type, job.engine.dialect.name), None)
        return replace(saved, step=job.plan.define("saved_rules", _as_literals(local, saved)))


def refit_rules(
    job: Job, source: Any, saved: SavedRules, item_type: str, spellings: Relation | None
) -> SavedRules:
    """`read_rules` for rules that were already read from `source`, which may be a pipe, in their own type."""
    if item_type in ("", saved.item_type) and spellings is None:
        return saved
    if job.engine.dialect.name != "duckdb":
        return read_rules(job, source, item_type)
    columns = job.engine.columns(job.prepare(bind("SELECT * FROM $rules", rules=saved.step)))
    names = ["segment", *SIDES, *COUNTS * saved.has_counts, *LABELS * saved.has_labels]
    kept = {name: columns[name] for name in names}
    refitted = _read(job, Table(saved.step, kept, name=saved.name), item_type, spellings)
    return replace(refitted, segment_name=saved.segment_name, has_scaled_counts=saved.has_scaled_counts)


def _open(job: Job, source: Any) -> Table:
    if _is_empty_json(source):
        # JSON without a row has no header either.
        columns = dict.fromkeys(SIDES, "VARCHAR[]") | dict.fromkeys(COUNTS, "BIGINT")
        return Table(job.plan.define("no_rules", _no_rows(columns)), columns, name=os.fsdecode(source))
    return open_table(job, source)


def _is_empty_json(source: Any) -> bool:
    if not isinstance(source, str | os.PathLike):
        return False
    path = Path(source).expanduser()
    is_tiny = path.suffix.lower() in (".json", ".jsonl") and path.is_file() and path.stat().st_size < 16
    return is_tiny and b"".join(path.read_bytes().split()) in (b"", b"[]")


def _read(job: Job, table: Table, item_type: str, spellings: Relation | None) -> SavedRules:
    if is_from_mlxtend(table):
        table = in_our_terms(job, table, _segment_column(table, "antecedents"))
        return replace(_read(job, table, item_type, spellings), has_scaled_counts=True)
    plan = job.plan
    found = {name: column for name in (*SIDES, *LABELS, *COUNTS) if (column := _column(table, name))}
    if not found.keys() >= set(SIDES):
        raise LiftsqlError(
            f"{table.name} is not a table of rules: it has {listed(table.columns, 8)}, and no antecedent and"
            f" consequent. {_SAVE_AGAIN}"
        )
    has_counts, has_labels = found.keys() >= set(COUNTS), found.keys() >= set(LABELS)
    segment = _segment_column(table, found["antecedent"])
    cells = plan.table(
        "saved/cells",
        "saved_cells",
        activity=f"Reading {table.name}",
        rows=table.step,
        segment=identifier(segment) if segment else raw("CAST(NULL AS VARCHAR)"),
        **{side: _as_list(job, table, found[side]) for side in SIDES},
        **{label: _as_list(job, table, found[label]) if has_labels else None for label in LABELS},
        **{count: identifier(found[count]) if has_counts else None for count in COUNTS},
    )
    n_saved = _check(job, table, cells, has_counts)
    item_type = item_type or _saved_type(job, table, [found[side] for side in SIDES])
    item = cast_saved(job, raw("saved_item"), _element_type(table, found["antecedent"]), item_type)
    members = plan.view("saved/members", "saved_members", cells=cells, item=item)
    if spellings is not None:
        members = plan.view(
            "saved/respelled", members=members, spellings=spellings, folded=folded(job, raw("item"))
        )
    step = plan.table("saved/rules", "saved_rules", members=members, has_labels=has_labels)
    n_rules = job.size(step)
    _note_misfits(job, table, n_saved, n_rules, item_type)
    segment_type = table.columns[segment] if segment else "VARCHAR"
    return SavedRules(step, table.name, item_type, n_rules, has_counts, has_labels, segment, segment_type)


def _column(table: Table, name: str) -> str | None:
    return match_column(name, table.columns)


def _segment_column(table: Table, antecedent: str) -> str | None:
    """The --by column is the one that comes before the antecedent."""
    columns = list(table.columns)
    ours = {*_ROW_NUMBERS, *SIDES, *LABELS, *COUNTS, *measure_names()}
    before = [
        column
        for column in columns[: columns.index(antecedent)]
        if column.lower() not in ours and table.headers.get(column, column) is not None
    ]
    return before[0] if len(before) == 1 else None


def _as_list(job: Job, table: Table, column: str) -> Sql:
    if kind_of(table.columns[column]) == "list":
        return identifier(column)
    cell = bind("CAST($cell AS VARCHAR)", cell=identifier(column))
    listed_items = job.plan.load("saved/json_list", cell=cell)
    if not _column(table, "rule_id"):
        return bind("coalesce($json, $python)", json=listed_items, python=_python_list(job, cell))
    return bind("coalesce($json, $flat)", json=listed_items, flat=job.plan.load("saved/flat_list", cell=cell))


def _python_list(job: Job, cell: Sql) -> Sql:
    return job.plan.load("saved/python_list", cell=cell, element=_PYTHON_ELEMENT)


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


def cast_saved(job: Job, value: Sql, saved_type: str, wanted_type: str) -> Sql:
    """A saved item or segment in the source's type, or NULL where it has no equal there."""
    if saved_type == wanted_type:
        return value
    if kind_of(saved_type) == "float":
        text = job.plan.load("lines/float_as_id", cell=value)
    else:
        text = bind("CAST($value AS VARCHAR)", value=value)
    if kind_of(wanted_type) == "integer":
        return job.plan.load("saved/whole_number", text=text, type=raw(wanted_type))
    return bind("TRY_CAST($text AS $type)", text=text, type=raw(wanted_type))


def _check(job: Job, table: Table, cells: Relation, has_counts: bool) -> int:
    """Return the number of rules."""
    census = job.rows(job.plan.load("saved/census", cells=cells))[0]
    if census["n_bad_sides"]:
        raise LiftsqlError(
            f"In {counted(census['n_bad_sides'], 'row')} of {table.name}, the antecedent or the consequent is"
            f' not a list of items such as ["bread", "butter"]. {_SAVE_AGAIN}'
        )
    if has_counts and census["n_bad_counts"]:
        raise LiftsqlError(
            f"In {counted(census['n_bad_counts'], 'row')} of {table.name}, the four counts are missing or"
            f" contradict each other. {_SAVE_AGAIN}"
        )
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
        local.summary = local.plan.summary = job.summary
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
        | {"segment": saved.segment_type}
    )
    if not saved.n_rules:
        return _no_rows(types)
    rows = local.rows(bind("SELECT * FROM $rules ORDER BY ALL ASC NULLS LAST", rules=saved.step))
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
