"""What a source's name says about it, without a look at the disk."""

import re
from pathlib import Path
from typing import Literal

Format = Literal["parquet", "workbook", "json", "text"]

SUFFIXES: dict[str, Format] = {
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", ".dat"), "text"),
}
# SELECT or WITH, after any comments and brackets, and then FROM or AS. Macros use the pattern too.
QUERY = r"(?is)^(\s|\(|--[^\n]*\n|/\*([^*]|\*+[^*/])*\*+/)*(select|with)[\s*(].*\b(from|as)\b"
# A web server has no folders to list.
WEB_ADDRESS = "^https?://"


def is_web_address(name: str) -> bool:
    return re.match(WEB_ADDRESS, name) is not None


def is_query(source: object) -> bool:
    return isinstance(source, str) and re.match(QUERY, source) is not None


def suffix_of(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def looks_like_file(name: str) -> bool:
    return (suffix_of(name) in SUFFIXES or "/" in name) and not is_query(name)
