"""Read a source as a job would, and give back what came of it as Python values."""

import re
import shlex
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import pytest

from liftsql.errors import LiftsqlError
from liftsql.opening import open_job
from liftsql.options.output import OutputOptions
from liftsql.options.source import SourceOptions
from liftsql.query.fold import fold
from liftsql.query.sql import Relation, bind
from liftsql.read.reader import read_transactions
from liftsql.read.transactions import Transactions

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are not beside the checkout")

CLEAN = "order_id,product\n1,milk\n1,bread\n2,milk\n2,crème fraîche\n3,bread\n"
BASKETS = {"1": {"milk", "bread"}, "2": {"milk", "crème fraîche"}, "3": {"bread"}}


@dataclass(frozen=True, kw_only=True)
class Printed(SourceOptions, OutputOptions):
    """Source options that can go with --sql."""


@dataclass
class Read:
    transactions: Transactions
    rows: list[dict[str, Any]]
    notes: str
    facts: dict[str, object]
    labels: dict[Any, Any]
    families: dict[Any, Any]

    @property
    def baskets(self) -> dict[Any, set[Any]]:
        found = defaultdict(set)
        for row in self.rows:
            if row["basket"] is not None and row["item"] is not None:
                key = row["basket"]
                found[tuple(key.values()) if isinstance(key, dict) else key].add(row["item"])
        return dict(found)

    @property
    def contents(self) -> list[list[Any]]:
        return sorted(map(sorted, self.baskets.values()))

    def column(self, role: str) -> list[Any]:
        return [row[role] for row in self.rows]


def read(
    source: Any, roles: dict[str, str] | None = None, shows_baskets: bool = False, **options: Any
) -> Read:
    request = SourceOptions(source, **options)
    with open_job(request) as job:
        found = read_transactions(job, request, roles or {}, shows_baskets=shows_baskets)

        def mapping(relation: Relation | None) -> dict[Any, Any]:
            rows = job.rows(relation) if relation else []
            pairs = dict(row.values() for row in rows)
            assert len(pairs) == len(rows)
            return pairs

        rows = job.rows(bind("SELECT * EXCLUDE (is_empty_basket) FROM $lines", lines=found.lines))
        notes = "\n".join(job.summary.notes)
        return Read(found, rows, notes, job.summary.facts, mapping(found.labels), mapping(found.families))


def advised(question: LiftsqlError) -> dict[str, Any] | None:
    """The first flags that a message gives with their values, as Python options."""
    value = r"(?:'[^']*'|(?!--)[^\s,]*[^\s,.])"
    found = re.search(rf"Give ((?:--[\w-]+ (?!and ){value} ?)+)(--no-guess)?", str(question))
    if not found:
        return None
    words = shlex.split(found[1])
    options: dict[str, Any] = {"no_guess": bool(found[2])}
    for flag, word in zip(words[::2], words[1::2], strict=True):
        options[flag[2:]] = [*options.get(flag[2:], ()), word] if flag in ("--basket", "--drop") else word
    return options


def read_as_advised(source: Any, roles: dict[str, str] | None = None) -> Read:
    """For a source that must get a question."""
    with pytest.raises(LiftsqlError) as question:
        read(source, roles)
    options = advised(question.value)
    assert options, question.value
    return read(source, roles, **options)


def read_by_script(source: Any, roles: dict[str, str] | None = None, **options: Any) -> list[tuple[Any, ...]]:
    """The rows of `lines`, from a printed statement that runs after the job has ended."""
    request = Printed(source, sql=True, **options)
    with open_job(request) as job:
        assert not job.live
        lines = read_transactions(job, request, roles or {}).lines
        script = fold(bind("SELECT * EXCLUDE (is_empty_basket) FROM $lines", lines=lines))
    return duckdb.connect().execute(script).fetchall()
