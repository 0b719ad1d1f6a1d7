"""The columns of --by: `segment_1` to `segment_n` with their own values, and `segment` for all together."""

from collections.abc import Mapping, Sequence

from liftsql.query.deferred import (
    among,
    choose,
    each,
    each_placed,
    joined,
    length,
    lower,
    matches,
    repeated,
    replaced,
)
from liftsql.query.sql import Relation, Sql, raw
from liftsql.query.steps import Steps
from liftsql.read.dates import CUT_SUFFIX
from liftsql.read.kinds import kind_of
from liftsql.wording import segment_name

STEPS = Steps("read/segments")


def parts_of(names: Sequence[str]) -> list[str]:
    """The column that holds each."""
    return each_placed(names, lambda _, place: f"segment_{place}")


def segment_columns(names: Sequence[str], alias: str = "") -> Sql:
    """`segment` and its parts."""
    return raw(joined(each(["segment"] + parts_of(names), lambda part: f"{alias}{part}"), ", "))


def further_parts(cells: Sequence[str]) -> Sql:
    """The SQL of each part, to follow a query's other columns."""
    return raw(joined(each_placed(cells, lambda cell, place: f", {cell} AS segment_{place}"), ""))


def headings_of(by: Sequence[str]) -> list[str]:
    """Each column's name. A date that is there twice also has the name of its cut: `date_month`."""
    twice = repeated(each(by, lambda one: lower(replaced(CUT_SUFFIX, "", one))))

    def heading(one: str) -> str:
        column = replaced(CUT_SUFFIX, "", one)
        return choose(
            among(lower(column), twice) & matches(CUT_SUFFIX, one), replaced(CUT_SUFFIX, r"_\1", one), column
        )

    return each(by, heading)


def segment_key(names: Sequence[str], types: Mapping[str, str] | None = None) -> Sql:
    """The value of a single column. Several make a text that people can read: `Harbour, 2025-01`."""

    def text(part: str) -> str:
        is_plain = types is not None and kind_of(types[part]) in ("integer", "date")
        step = STEPS.plain_part if is_plain else STEPS.quoted_part
        return step(raw(part), segment_name(None)).sql.text()

    several = raw(joined(each(parts_of(names), text), " || ', ' || "))
    single = choose(length(names) > 0, raw("segment_1"), raw("CAST(NULL AS VARCHAR)"))
    return choose(length(names) > 1, several, single)


def with_segment_key(
    rows: Relation, names: Sequence[str], types: Mapping[str, str] | None = None
) -> Relation:
    return STEPS.with_segment_key(rows, segment_key(names, types))


def key_type(types: Mapping[str, str]) -> str:
    return "VARCHAR" if "segment_2" in types else types.get("segment_1", "VARCHAR")
