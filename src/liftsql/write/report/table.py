"""The page's table of rules, packed for its script."""

import base64
import gzip
import json
from dataclasses import dataclass

from liftsql.analyses.result import Result
from liftsql.contingency import COUNTS
from liftsql.formulas import DEFAULT_COLUMNS
from liftsql.query.sql import bind, join, raw
from liftsql.wording import segment_name
from liftsql.write.report.digest import STEPS, Digest
from liftsql.write.terminal.preview import SHARES
from liftsql.write.terminal.rules import HEADINGS

MOST_ROWS = 200_000
ALWAYS_SHOWN = ("n_both", "confidence", "expected_confidence", "lift")


@dataclass(frozen=True)
class Table:
    # Each measure's column, heading and kind: share, number or text.
    columns: list[tuple[str, str, str]]
    n_rows: int
    # A JSON object of columns, gzipped and in Base64: small enough to mail, and never taken for markup.
    packed: str


def shown_measures(result: Result, were_chosen: bool) -> list[str]:
    """Of the default measures only the few that a reader needs, and every one that the user asked for."""
    unasked = () if were_chosen else DEFAULT_COLUMNS
    asked = [name for name in result.context["measures"] if name not in unasked]
    names = dict.fromkeys([*ALWAYS_SHOWN, *asked, *result.context["sort"]])
    return [name for name in names if name not in ("antecedent", "consequent")]


def pack_table(digest: Digest, measures: list[str]) -> Table:
    job = digest.job
    types = job.engine.columns(job.prepare(bind("FROM $rules", rules=digest.stored["rules"])))
    cells = []
    for name in dict.fromkeys([*COUNTS, *measures]):
        cell = raw(name)
        if name == "excess":
            cell = raw("CAST(excess AS BIGINT)")
        elif types[name] not in ("BIGINT", "BOOLEAN", "VARCHAR"):
            cell = STEPS.short_number(raw(f"CAST({name} AS DOUBLE)")).sql
        cells.append(bind("$cell AS $name", cell=cell, name=raw(name)))
    query = STEPS.table_rows(
        **digest.stored,
        measures=join(cells),
        most=MOST_ROWS,
        has_labels="antecedent_label" in digest.columns,
        segmented=digest.is_segmented,
        blank=segment_name(None),
    )
    rows = job.engine.arrow(job.prepare(query.sql))
    packed = gzip.compress(json.dumps(rows.to_pydict(), separators=(",", ":")).encode(), 6, mtime=0)
    columns = [(name, _heading(name), _kind(name, types[name])) for name in measures]
    return Table(columns, rows.num_rows, base64.b64encode(packed).decode())


def _heading(name: str) -> str:
    return HEADINGS.get(name, name).removeprefix("n_").replace("_", " ").capitalize()


def _kind(name: str, column_type: str) -> str:
    return "share" if name in SHARES else "text" if column_type in ("BOOLEAN", "VARCHAR") else "number"
