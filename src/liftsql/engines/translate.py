"""Take one query from DuckDB's dialect to another engine's."""

import re
from collections.abc import Callable
from functools import lru_cache

import sqlglot
from sqlglot import ErrorLevel, exp

from liftsql.engines.portable import unportable
from liftsql.engines.rewrite import Rewrites, rewritten
from liftsql.errors import LiftsqlError

# How `Engine.scratch_name` begins a name.
_SCRATCH = re.compile("liftsql_[0-9a-f]{8}_([0-9]+)_")

Translator = Callable[[str, bool], str]


def remembered(translate: Translator, query: str, pretty: bool = False) -> str:
    """Translating takes longer than a small job, and most queries come back with other scratch tables."""
    places: dict[str, int] = {}
    masked = _SCRATCH.sub(lambda name: f"liftsql_00000000_{places.setdefault(name[0], len(places))}_", query)
    return _SCRATCH.sub(lambda mask: list(places)[int(mask[1])], _once(translate, masked, pretty))


@lru_cache(maxsize=8192)
def _once(translate: Translator, query: str, pretty: bool) -> str:
    return translate(query, pretty)


def translated(query: str, name: str, title: str, rewrites: Rewrites, pretty: bool) -> str:
    """The query in the dialect that sqlglot knows by `name`, and messages by `title`."""
    tree: exp.Expr = sqlglot.parse_one(query, "duckdb")
    if (part := unportable(tree)) is not None:
        raise LiftsqlError(
            f"{title} can't run this job, which needs SQL that only DuckDB has:"
            f" {part.sql('duckdb')[:60]}\nRun it on a file or a DuckDB database."
        )
    tree = rewritten(tree, rewrites)
    return tree.sql(name, copy=False, comments=False, pretty=pretty, unsupported_level=ErrorLevel.RAISE)
