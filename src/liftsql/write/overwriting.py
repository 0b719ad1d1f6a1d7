"""Keep an output file off every file that the job reads."""

import csv
import glob
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from liftsql.engines.base import Engine
from liftsql.engines.tables import Signature
from liftsql.errors import LiftsqlError
from liftsql.filenames import is_query, looks_like_file
from liftsql.write.formats import DEFINITIONS_SHEET, SUMMARY_SHEET
from liftsql.write.tables import RESULT

# `audit` and `explain` write files too.
_RESULT_FILE = Signature(
    (*RESULT.column_sets, ("check", "value", "detail", "option"), ("verdict", "p_value"))
)
_IN_MEMORY = ("builtins", "pandas", "numpy", "scipy", "pathlib", "polars.dataframe")


def protect_inputs(engine: Engine, path: Path, inputs: Sequence[object]) -> None:
    if any(isinstance(given, str | os.PathLike) and _reads(os.fsdecode(given), path) for given in inputs):
        raise LiftsqlError(
            f"--output {path} is also an input, or would be one next time. Choose another name or folder."
        )
    if path.is_file() and any(_may_read_files(engine, given) for given in inputs) and not _is_result(path):
        raise LiftsqlError(
            f"{path} holds no liftsql result, and a query, a view or a lazy frame among the inputs may be"
            " reading it. Choose another --output, or delete the file yourself."
        )


def _reads(given: str, path: Path) -> bool:
    """Whether a path, folder, glob or `-` takes in this file, now or once it is written."""
    if given == "-":
        with suppress(OSError, ValueError):
            return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
        return False
    pattern = os.path.expanduser(given.removeprefix("file://"))  # noqa: PTH111
    if os.path.isfile(pattern):  # noqa: PTH113
        return _is_among(path, [pattern])
    if os.path.isdir(pattern):  # noqa: PTH112
        pattern = str(Path(glob.escape(pattern), "**", "*.parquet"))
    folders, name = (pattern, "*") if Path(pattern).name == "**" else os.path.split(pattern)
    return _is_among(path, _matches(pattern)) or any(
        fnmatch(place.name, name) and _is_among(place.parent, _matches(f"{folders or '.'}/"))
        for place in (path, path.resolve())
        if glob.has_magic(pattern)
    )


def _matches(pattern: str) -> list[str]:
    return glob.glob(pattern, recursive=True, include_hidden=True)  # noqa: PTH207


def _is_among(path: Path, others: Sequence[str]) -> bool:
    return path.exists() and any(Path(other).exists() and path.samefile(other) for other in others)


def _may_read_files(engine: Engine, given: object) -> bool:
    if not isinstance(given, str | os.PathLike):
        kind = type(given)
        return not (kind.__module__.startswith(_IN_MEMORY) or kind.__name__ in ("Table", "RecordBatch"))
    if is_query(given):
        return True
    with suppress(LiftsqlError):
        return isinstance(given, str) and not looks_like_file(given) and engine.may_read_files(given)
    return False


def _is_result(path: Path) -> bool:
    """An empty file counts, as it has nothing to lose, and so does a page, which is no source of rows."""
    form = path.suffix.lower()
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            start = file.read(2**16)
        if form == ".html" or not start.strip("[] \t\n"):
            return True
        return _RESULT_FILE.fits(_columns(path, form, start))
    # Each reader has its own errors, and a file that none can read is not ours.
    except Exception:
        return False


def _columns(path: Path, form: str, start: str) -> list[str]:
    if form == ".parquet":
        import pyarrow.parquet as pq

        return list(pq.read_schema(path).names)
    if form == ".xlsx":
        from python_calamine import CalamineWorkbook

        with CalamineWorkbook.from_path(path) as book:
            first, *others = book.sheet_names
            sheet = book.get_sheet_by_name(first, load_merged_cells=True)
            has_users_sheet = not set(others) <= {SUMMARY_SHEET, DEFINITIONS_SHEET}
            return [] if has_users_sheet else list(map(str, sheet.to_python(nrows=1)[0]))
    if form.startswith(".json"):
        return re.findall(r'"([\w ]+)":', start)
    return next(csv.reader(start.splitlines(), delimiter="\t" if form == ".tsv" else ","))
