"""Find the files that a source names, and tell their formats."""

import glob
import gzip
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

from liftsql.errors import LiftsqlError, first_line
from liftsql.filenames import SUFFIXES, Format, suffix_of
from liftsql.filenames import looks_like_file as looks_like_file
from liftsql.job import Job
from liftsql.read.table import local_engine, require_live
from liftsql.wording import nearest

_UNREADABLE = {
    b"SQLite format 3": "a SQLite database. Export the table as CSV or Parquet",
    b"%PDF-": "a PDF document. Export the data as CSV or xlsx",
    b"ARROW1": "an Arrow file. Save it as Parquet, or pass the table from Python",
    b"\x28\xb5\x2f\xfd": "compressed with zstd. Unpack it, or use gzip",
    b"\xfd7zXZ": "compressed with xz. Unpack it, or use gzip",
    b"BZh91AY": "compressed with bzip2. Unpack it, or use gzip",
}


@dataclass(frozen=True)
class File:
    path: Path
    # What messages call it.
    name: str
    gzipped: bool = False

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @property
    def pattern(self) -> str:
        """The path for DuckDB, which takes every path as a glob."""
        return glob.escape(str(self.path.absolute() if str(self.path).startswith("~") else self.path))

    @property
    def compression(self) -> str:
        return "gzip" if self.gzipped else "none"

    @contextmanager
    def open(self) -> Iterator[BufferedIOBase]:
        try:
            with gzip.open(self.path) if self.gzipped else self.path.open("rb") as stream:
                yield stream
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise LiftsqlError(f"{self.name} is damaged: {first_line(error)}. Get a fresh copy.") from None
        except OSError as error:
            raise LiftsqlError(f"{self.name} can't be read: {error.strerror}.") from None

    def start(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)


def find_files(job: Job, source: str) -> list[File]:
    """The files behind a path, a glob, a folder of Parquet files or `-`; none if there are none."""
    if source == "-":
        return [_spooled(job, sys.stdin.buffer, "standard input")]
    try:
        path = Path(source).expanduser()
        if source and path.is_dir():
            paths = sorted(path.rglob("*.parquet"))
        elif path.is_file():
            paths = [path]
        elif source and path.exists():
            # A pipe can be read only once.
            with File(path, source).open() as stream:
                return [_spooled(job, stream, source)]
        else:
            matches = sorted(glob.glob(str(path), recursive=True))  # noqa: PTH207
            # Excel keeps a ~$ lock file beside an open workbook.
            paths = [Path(match) for match in matches if not Path(match).name.startswith("~$")]
        return [local_file(path, str(path)) for path in paths if path.is_file()]
    except LiftsqlError:
        raise
    except (OSError, RuntimeError, ValueError) as error:
        raise LiftsqlError(f"{source!r} can't be read: {first_line(error)}.") from None


def missing_file(source: str) -> LiftsqlError:
    path = Path(source)
    if source and path.is_dir():
        return LiftsqlError(f"{source} is a folder. Name a file in it, or a glob such as '{path / '*.csv'}'.")
    if "://" in source:
        return LiftsqlError("A source's URL begins with s3://, gs:// or https://. For a database, give --db.")
    if "*" in source:
        return LiftsqlError(f"No file matches {source!r}.")
    near = nearest(path.name, (sibling.name for sibling in path.parent.glob("*"))) if source else None
    if near:
        return LiftsqlError(f"There is no file {source!r}. Did you mean {str(path.parent / near)!r}?")
    return LiftsqlError(
        f"There is no file {source!r}." + ("" if looks_like_file(source) else " For a table, give --db.")
    )


def format_of(file: File) -> Format:
    """By a binary format's signature first, since files get renamed; then by the suffix."""
    start = file.start(256)
    if not start:
        raise LiftsqlError(f"{file.name} is empty.")
    if start[8:12] == b"DUCK":
        raise LiftsqlError(f"{file.name} is a DuckDB database. Give it as --db, and name a table in it.")
    for signature, what in _UNREADABLE.items():
        if start.startswith(signature):
            raise LiftsqlError(f"{file.name} is {what}.")
    if start.startswith(b"PAR1\x15"):
        return "parquet"
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook"
    named = SUFFIXES.get(file.suffix)
    # Shop systems often give tab-separated text the suffix .xls.
    if named and not (file.suffix == ".xls" and b"\t" in start and b"<" not in start):
        return named
    return "json" if start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"[")) else "text"


def scratch_path(job: Job) -> Path:
    return local_engine(job, "A file").scratch_folder() / "source"


def local_file(path: Path, name: str) -> File:
    return File(path, name, gzipped=File(path, name).start(2) == b"\x1f\x8b")


def _spooled(job: Job, stream: BinaryIO | BufferedIOBase, name: str) -> File:
    require_live(job, name, "Save it as a file")
    path = scratch_path(job)
    with path.open("wb") as copy:
        shutil.copyfileobj(stream, copy)
    return local_file(path, name)
