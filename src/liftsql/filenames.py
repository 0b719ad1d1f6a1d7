"""What a name says about a file, without a look at the disk."""

from pathlib import Path
from typing import Literal

Format = Literal["parquet", "workbook", "json", "text"]

SUFFIXES: dict[str, Format] = {
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json"),
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", ".dat"), "text"),
}


def suffix_of(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def looks_like_file(name: str) -> bool:
    return suffix_of(name) in SUFFIXES or "/" in name
