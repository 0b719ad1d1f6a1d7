"""Users' text and numbers, made fit for a terminal."""

import math
import re
from collections.abc import Mapping
from typing import Any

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


def percent(share: float | None) -> str:
    if share is None:
        return "-"
    if 0.995 <= share < 1:
        return f"{math.floor(share * 1000) / 10}%"
    return f"{share:.0%}" if share >= 0.0995 or share == 0 else f"{share * 100:.2g}%"


def segment_name(value: object) -> str:
    return "(blank)" if value is None else harmless(value)
