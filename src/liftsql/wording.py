"""Users' text and numbers, as people read them."""

import difflib
import math
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

_MOST_LISTED = 20
# Control codes, the marks that reorder text, and the two non-characters that SVG forbids.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def harmless(text: object, keep: str = "") -> str:
    """Text with its control codes spelled out, so that it can't command the terminal."""
    return _CONTROL.sub(lambda code: code[0] if code[0] in keep else f"\\u{ord(code[0]):04x}", str(text))


def item_names(row: Mapping[str, Any], column: str, separator: str = " + ") -> str:
    """One list of a row's items, by their labels where it has them."""
    items = row.get(f"{column}_label") or row[column]
    return harmless(items if isinstance(items, str) else separator.join(map(str, items)))


def number(value: object) -> str:
    """Any cell, with about three digits that matter."""
    if value is None:
        return "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if not isinstance(value, float):
        return harmless(value)
    if not math.isfinite(value) or value == 0:
        return f"{value:g}"
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.2f}" if abs(value) >= 1 else f"{value:#.3g}" if abs(value) >= 1e-3 else f"{value:.1e}"


def segment_name(value: object) -> str:
    return "(blank)" if value is None else harmless(value)


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 basket`, `2,000 baskets`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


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
