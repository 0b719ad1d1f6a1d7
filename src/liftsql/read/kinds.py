"""Sort the type names of DuckDB, PostgreSQL and Spark into the few kinds that reading tells apart."""

import re
from typing import Literal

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
NUMERIC = ("integer", "float", "decimal")


def kind_of(type_name: str) -> Kind:
    for kind, pattern in _PATTERNS.items():
        if re.fullmatch(pattern, type_name, re.IGNORECASE | re.DOTALL):
            return kind
    return "other"
