"""The stored format of a tracked set. docs/track.md describes each table."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from liftsql.engines.base import Row
from liftsql.engines.tables import Change, Signature, tables_of
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, raw
from liftsql.query.steps import Steps
from liftsql.read.kinds import kind_of

STEPS = Steps("analyses/tracked/layout")
# Raised whenever a column, or the making of an id, changes its meaning.
TABLE_FORMAT = 1
CELLS, COUNTS, ITEMS, ITEMSETS, RUNS = "", "_counts", "_items", "_itemsets", "_runs"
TOTALS, MONTHS = "_totals", "_months"
CELL_COLUMNS = ("cell_id", "n_baskets", "liftsql_checksum")
# The columns by which we know each table. Those of the cells and the runs must be kept in every later format.
SIGNATURES = {
    CELLS: Signature((CELL_COLUMNS,)),
    COUNTS: Signature((("cell_id", "itemset_id", "n"),)),
    ITEMS: Signature((("item_id", "item", "label"),)),
    ITEMSETS: Signature((("itemset_id", "length", "item_id", "rest_id"),)),
    TOTALS: Signature((("itemset_id", "length", "parent_id", "item_id", "n"),)),
    MONTHS: Signature((("month_id", "itemset_id", "n"),)),
    RUNS: Signature((("run_id", "table_format", "liftsql_checksum"),)),
}
UNKNOWN_FORMAT = "A newer liftsql wrote these tracked tables. Upgrade liftsql to use them."
TORN = "The tracked tables don't agree with their last run. Run track, or their dbt models, again."


@dataclass(frozen=True)
class Stored:
    """What is already there under a name."""

    # By suffix, quoted.
    tables: Mapping[str, str]
    # The last row of the log, with `is_sound`.
    run: Row

    @property
    def is_readable(self) -> bool:
        return self.tables.keys() | {TOTALS} == SIGNATURES.keys() and bool(self.run.get("is_sound"))

    @property
    def is_usable(self) -> bool:
        """Whether a refresh can build on it."""
        return self.is_readable and TOTALS in self.tables

    @property
    def parameters(self) -> dict[str, Any]:
        return dict(json.loads(self.run.get("parameters", "{}")))

    @property
    def date_column(self) -> Row | None:
        """The first --by column that holds dates, with its `name`, `kind` and `period`."""
        return next((column for column in self.parameters.get("by", ()) if column["period"]), None)

    def __getitem__(self, suffix: str) -> Relation:
        return table_rows(self.tables[suffix])


@dataclass(frozen=True)
class Update:
    """Changes to the tables by their suffixes, a check that no other run has come first, and what to say."""

    changes: Mapping[str, Change]
    check: Callable[[], None]
    report: str
    facts: Mapping[str, object]


def find_stored(job: Job, name: str) -> Stored:
    engine = job.engine
    tables = {
        suffix: job.dialect.quoted(*found.full_name)
        for suffix in SIGNATURES
        for found in tables_of(engine).existing(engine, name + suffix)
    }
    return with_last_run(job, tables)


def with_last_run(job: Job, tables: Mapping[str, str]) -> Stored:
    stored, run = Stored(tables, {}), {}
    if RUNS in tables:
        if (job.row(STEPS.newest(stored[RUNS]))["table_format"] or 0) > TABLE_FORMAT:
            raise LiftsqlError(UNKNOWN_FORMAT)
        cells = stored[CELLS] if CELLS in tables else stored[RUNS].where("false")
        run = next(iter(job.rows(STEPS.last_run(stored[RUNS], cells))), {})
    return Stored(tables, run)


def table_rows(table: str) -> Relation:
    return Relation("tracked", raw(f"SELECT * FROM {table}"), native=True)


def counts_in(counts: Relation, cells: Relation) -> Relation:
    return STEPS.counts_in(counts, cells)


def as_text(cell: Sql, type_name: str) -> Sql:
    """A value as text that no setting of the session changes."""
    code = "CAST(epoch_us($cell) AS VARCHAR)" if kind_of(type_name) == "date" else "CAST($cell AS VARCHAR)"
    return bind(code, cell=cell)


def id_of(text: Sql, n_digits: int = 18) -> Sql:
    return STEPS.id_of(text, n_digits).sql
