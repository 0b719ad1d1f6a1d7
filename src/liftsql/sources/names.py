"""Match the column names that a user typed to the source's own."""

import difflib
import re
import shlex
import unicodedata
from collections.abc import Collection, Iterable

from liftsql.errors import LiftsqlError

_MOST_LISTED = 20


def plain(name: str) -> str:
    """A header without case, accents, spaces or punctuation: `Invoice No.` is `invoiceno`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


def match_column(given: str, columns: Collection[str]) -> str | None:
    """The one column that `given` names, whatever its case, spaces and punctuation."""
    if given in columns:
        return given
    for fold in (str.casefold, plain):
        found = [column for column in columns if fold(column) == fold(given)]
        if len(found) == 1 and fold(given):
            return found[0]
    return None


def find_column(given: str, columns: Collection[str], option: str, where: str) -> str:
    """Like `match_column`, with an error for a wrong name. With no columns known, the name is trusted."""
    found = match_column(given, columns) if columns else given
    if found is None:
        near = nearest(given, columns)
        hint = f"Did you mean {near!r}?" if near else f"Its columns are {listed(columns)}."
        raise LiftsqlError(f"{option}: {where} has no column {given!r}. {hint}")
    return found


def nearest(given: str, candidates: Iterable[str]) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in candidates}
    close = difflib.get_close_matches(given.casefold(), by_folded, n=1)
    holding = sorted((name for name in by_folded if given.strip() and given.casefold() in name), key=len)
    return next((by_folded[name] for name in close + holding), None)


def listed(names: Collection[object], most: int = _MOST_LISTED) -> str:
    shown = ", ".join(shortened(name) for name in list(names)[:most])
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def shortened(value: object) -> str:
    """A name or a cell, quoted, escaped and short enough for a message."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def as_flags(options: Iterable[tuple[str, str]]) -> str:
    return " ".join(f"--{option} {shlex.quote(value)}" for option, value in options)
