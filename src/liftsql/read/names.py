"""Match the column names that a user typed to the source's own."""

import re
import shlex
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from liftsql.errors import LiftsqlError
from liftsql.wording import listed, nearest


@lru_cache(maxsize=1 << 16)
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


def as_flags(options: Iterable[tuple[str, str]]) -> str:
    return " ".join(f"--{option} {shlex.quote(value)}" for option, value in options)
