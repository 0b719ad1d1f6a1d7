"""What PostgreSQL and Spark share: every step reaches them through translation."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches

from liftsql.engines.base import Engine, Row
from liftsql.engines.translate import ENGINE_NAMES, translated, written
from liftsql.errors import LiftsqlError, LimitError
from liftsql.query.fold import fold, relations_behind
from liftsql.query.sql import Relation, Sql
from liftsql.query.text import identifier_text
from liftsql.read.paths import looks_like_file

_MOST_SPARK_SCANS = 600
_KILOBYTES = {"k": 1, "m": 2**10, "g": 2**20, "t": 2**30}


class TranslatingEngine(Engine):
    # Whether statements are for people to read.
    prints: bool = False

    def statement(self, sql: Sql, ready: Mapping[Relation, str] | None = None) -> str:
        if self.dialect.name == "spark" and not self.can_store and _n_scans(sql) > _MOST_SPARK_SCANS:
            raise LiftsqlError(
                "As one statement this job is more than Spark can plan, because it repeats a step wherever it"
                " is read.\nAsk for less, or leave out --sql and run it with --db and --output-table."
            )
        return fold(sql, ready, self.translate, self.dialect.keeps_ctes, self.dialect.fence)

    def translate(self, query: str) -> str:
        return written(translated(query, self.dialect.name), self.dialect.name, self.prints)

    def quoted(self, *parts: str) -> str:
        return identifier_text(*parts, dialect=self.dialect.name)

    def failure(self, message: str) -> LiftsqlError:
        """A server's message as our error. A statement that refuses a job quotes its own reason."""
        if own := re.search(r"liftsql: (.*\.)", message, re.DOTALL):
            return (LimitError if "--max-results" in own[1] else LiftsqlError)(own[1])
        line = next(iter(message.strip().splitlines()), "no reason given")
        return LiftsqlError(f"{ENGINE_NAMES[self.dialect.name]} stopped: {line[:400]}")

    def lost_connection(self) -> LiftsqlError:
        return LiftsqlError(
            f"The connection to {self.dialect.title} was lost before the job ended, and no part of a"
            " result was kept. Run it again."
        )

    def no_table(self, name: str, known: Sequence[str]) -> LiftsqlError:
        engine = ENGINE_NAMES[self.dialect.name]
        if looks_like_file(name):
            return LiftsqlError(
                f"{engine} can't read the file {name}. Name a table there, or leave out --db."
            )
        close = get_close_matches(name, known, n=1)
        listed = f"It has {', '.join(known[:10])}." if known else "It has none that you may read."
        hint = f"Did you mean {close[0]}?" if close else listed
        return LiftsqlError(f"{engine} has no table or view {name!r}. {hint}")


def _n_scans(sql: Sql) -> int:
    """How often a statement reads its sources once every step is written out in place."""
    scans: dict[Relation, int] = {}
    for step in relations_behind(sql, {}):
        scans[step] = sum(scans[read] for read in step.sql.relations()) or 1
    return sum(scans[read] for read in sql.relations())


def plain_row(row: Row) -> Row:
    """A sum of integers comes as a decimal from these engines, and as an integer from DuckDB."""
    return {
        name: int(value) if isinstance(value, Decimal) and value.as_tuple().exponent == 0 else value
        for name, value in row.items()
    }


def kilobytes(size: str) -> int:
    """A --memory-limit such as 2GB."""
    if not (found := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([kmgt])i?b?\s*", size, re.IGNORECASE)):
        raise LiftsqlError(f"--memory-limit {size!r} is not a size. Write it like 2GB.")
    return int(float(found[1]) * _KILOBYTES[found[2].lower()])


def spark_files(name: str) -> str | None:
    """A path to Parquet files, as Spark's SQL names it; None for a table's name."""
    if "/" in name or name.lower().endswith(".parquet"):
        return f"parquet.{identifier_text(name, dialect='spark')}"
    return None
