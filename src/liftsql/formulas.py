"""The measures in `sql/measures/`: what each means, its formula, and the order to compute them in.

A formula reads the four counts and, as if they were columns, other measures and the shared
intermediate values in `sql/terms/`.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain

from liftsql.contingency import COUNTS
from liftsql.errors import LiftsqlError
from liftsql.query.deferred import choose, is_deferred, overlap, when
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import SQL_ROOT, without_comments

DEFAULT_MEASURES = (
    "support",
    "confidence",
    "expected_confidence",
    "lift",
    "leverage",
    "conviction",
    "chi_square",
    "p_value",
    "all_confidence",
    "max_confidence",
    "kulczynski",
    "cosine",
    "imbalance_ratio",
    "direction",
)
# What a rule has after its counts, unless --measures says otherwise.
DEFAULT_COLUMNS = (*DEFAULT_MEASURES, "significant")

# The terms that add up a hundred probabilities, and the counts that decide each.
_LONG_SUMS = {"observed_tail": COUNTS, "chance_quantile": ("n_antecedent", "n_consequent", "n_baskets")}

_HEADER = re.compile(
    r"(?P<definition>(?:-- .*\n)+?)"
    r"-- range: (?P<range>.+)\n"
    r"-- independence: (?P<independence>.+)\n"
    r"-- reference: (?P<reference>.+)\n"
)
# Strings are matched whole, so that a word inside one is not taken for a column.
_STRING_OR_WORD = re.compile(r"'[^']*'|\w+")


@dataclass(frozen=True)
class Measure:
    """What the header of a measure's file says about it."""

    name: str
    definition: str
    range: str
    independence: str
    reference: str


@cache
def measure_names() -> tuple[str, ...]:
    """Every measure of four counts: the default ones in column order, then the rest alphabetically."""
    return DEFAULT_MEASURES + tuple(sorted(_names_in("measures").difference(DEFAULT_MEASURES)))


@cache
def describe(name: str) -> Measure:
    """The catalogue entry of a measure."""
    if name not in _names_in("measures"):
        raise _unknown(name)
    header = _HEADER.match(_read(f"measures/{name}"))
    if header is None:
        raise ValueError(
            f"sql/measures/{name}.sql must open with a definition, range, independence, reference"
        )
    fields = header.groupdict()
    fields["definition"] = " ".join(line.removeprefix("-- ") for line in fields["definition"].splitlines())
    return Measure(name=name, **fields)


@cache
def formula(name: str) -> str:
    """The SQL expression of a measure or a term, in DuckDB's dialect."""
    for folder in ("measures", "terms"):
        if name in _names_in(folder):
            return without_comments(_read(f"{folder}/{name}")).removeprefix("SELECT").strip()
    raise _unknown(name)


def layers(names: Iterable[str], given: Iterable[str] = ()) -> list[dict[str, str]]:
    """The formulas behind these measures and terms, each once, in as few layers as possible.

    A layer reads only the counts, the columns that are `given`, and the layers before it.
    """
    result: list[dict[str, str]] = []
    depths = dict.fromkeys(given, -1)

    def place(name: str) -> int:
        if name not in depths:
            depth = depths[name] = 1 + max(map(place, _inputs(name)), default=-1)
            if depth == len(result):
                result.append({})
            result[depth][name] = formula(name)
        return depths[name]

    for name in names:
        place(name)
    return result


def with_measures(rows: Relation, names: Iterable[str], given: Iterable[str] = ()) -> Relation:
    """`rows`, which has the four counts, with these measures and terms as further columns.

    None is added that it has already, from an earlier call or as one of those `given`.
    """
    known = rows.measures.union(given)
    for layer in layers(names, (name for name in known if isinstance(name, str))):
        formulas = join((_column(name, formula, rows) for name, formula in layer.items()), ",\n")
        known = known.union(layer)
        query = bind("SELECT *,\n$formulas\nFROM $rows AS counts", formulas=formulas, rows=rows)
        rows = Relation(rows.name, query, fenced=True, measures=known)
    return rows


def _column(name: str, formula: str, rows: Relation) -> Sql:
    """In a macro `rows` may have it for some calls, and a second column of that name would be ambiguous."""
    cell = raw(f"{formula} AS {name}")
    conditions = sorted(one[1] for one in rows.measures if isinstance(one, tuple) and one[0] == name)
    return raw("0 AS spare").or_else(f"({' OR '.join(conditions)})", cell) if conditions else cell


def with_asked_measures(rows: Relation, always: Sequence[str], asked: Sequence[str]) -> Relation:
    """Add the measures among the columns that a user `asked` for. A macro adds the default ones, or all."""
    if not is_deferred(asked):
        return with_measures(rows, [*always, *(name for name in measure_names() if name in asked)])
    rows = with_measures(rows, [*always, *DEFAULT_MEASURES])
    others = [name for name in measure_names() if name not in rows.measures]
    return when(overlap(asked, others), lambda: with_measures(rows, others), rows)


def with_long_sums(rows: Relation, asked: Sequence[str]) -> Relation:
    """Add those of the `_LONG_SUMS` that the `asked` measures read. Many rules have the same counts."""
    readers = {term: [name for name in measure_names() if term in _inputs(name)] for term in _LONG_SUMS}
    rows = stored = choose(overlap(asked, list(chain(*readers.values()))), rows.held("Making rules"), rows)
    for term in _LONG_SUMS:
        rows = when(overlap(asked, readers[term]), partial(_with_sum, rows, stored, term), rows)
    return rows


def _with_sum(rows: Relation, stored: Relation, term: str) -> Relation:
    deciding = _LONG_SUMS[term]
    keys = raw(", ".join(deciding))
    cells = raw(", ".join(name if name in deciding else f"min({name}) AS {name}" for name in COUNTS))
    tables = bind("SELECT $cells FROM $rows AS rule GROUP BY $keys", cells=cells, rows=stored, keys=keys)
    sums = with_measures(Relation("tables", tables), [term]).held("Summing exact tests")
    same = raw(" AND ".join(f"summed.{name} = rule.{name}" for name in deciding))
    query = "SELECT rule.*, summed.$term FROM $rows AS rule LEFT JOIN $sums AS summed ON $same"
    joined = bind(query, term=raw(term), rows=rows, sums=sums, same=same)
    return Relation(rows.name, joined, measures=rows.measures | {term})


@cache
def _read(name: str) -> str:
    return (SQL_ROOT / f"{name}.sql").read_text(encoding="utf-8")


@cache
def _inputs(name: str) -> tuple[str, ...]:
    """The measures and terms that a formula reads."""
    words = dict.fromkeys(_STRING_OR_WORD.findall(formula(name)))
    return tuple(word for word in words if word in _names_in("measures") or word in _names_in("terms"))


@cache
def _names_in(folder: str) -> frozenset[str]:
    return frozenset(path.stem for path in (SQL_ROOT / folder).iterdir() if path.suffix == ".sql")


def _unknown(name: str) -> LiftsqlError:
    from difflib import get_close_matches  # Only a mistake pays for this import.

    close = get_close_matches(name.lower(), measure_names(), n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return LiftsqlError(f"There is no measure called {name!r}.{hint} `liftsql measures` lists them all.")
