"""Sort the type names of every engine into the few kinds that reading tells apart."""

import re
from functools import lru_cache
from typing import Literal

from liftsql.query.deferred import is_deferred, matches

Kind = Literal[
    "list", "nested", "enum", "text", "integer", "float", "decimal", "boolean", "date", "printed", "other"
]

_PATTERNS: dict[Kind, str] = {
    "list": r".*\[\d*\]|ARRAY<.*",
    "nested": r"(STRUCT|MAP|UNION|TUPLE)\b.*",
    "enum": r"ENUM\b.*",
    "text": r"(VARCHAR|TEXT|STRING|CHAR|CHARACTER|BPCHAR|CITEXT|NAME)\b.*",
    "integer": r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER|[248])?|LONG|SHORT",
    "float": r"DOUBLE.*|FLOAT\d?|REAL",
    "decimal": r"(DECIMAL|NUMERIC).*",
    "boolean": r"BOOL(EAN)?",
    "date": r"DATE|TIMESTAMP.*",
    # Types that only PostgreSQL has, which are read as the text that it prints for them.
    "printed": r"INET|CIDR|MACADDR8?|JSONB|XML|\w+RANGE",
}
NUMERIC: tuple[Kind, ...] = ("integer", "float", "decimal")


@lru_cache(maxsize=256)
def kind_of(type_name: str) -> Kind:
    for kind, pattern in _PATTERNS.items():
        if re.fullmatch(pattern, type_name, re.IGNORECASE | re.DOTALL):
            return kind
    return "other"


def is_of_kind(type_name: str, *kinds: Kind) -> bool:
    """For a type that may be deferred."""
    if is_deferred(type_name):
        return matches(f"(?i)^({'|'.join(_PATTERNS[kind] for kind in kinds)})$", type_name)
    return kind_of(type_name) in kinds
