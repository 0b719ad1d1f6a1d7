"""The fast way through a large file of nothing but whole numbers, as warehouses dump them.

Such ids lose nothing as integers, provided that none has a leading zero, and integers are read and grouped in
half the time. Items turn back into text once each, not once a row.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import duckdb

from liftsql.job import Job
from liftsql.query.sql import Relation, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.grid import Outline
from liftsql.read.paths import File
from liftsql.read.table import Table
from liftsql.read.text.dialect import Sample
from liftsql.read.text.scan import read_call

STEPS = Steps("read/text")

# Below this, importing NumPy costs more than is saved.
LEAST_BYTES = 1 << 23
_MOST_COLUMNS = 8
# Small enough for the arrays to stay in the processor's cache.
_CHUNK = 1 << 18


def open_integers(
    job: Job, file: File, seen: Sample, found: Outline, names: dict[str, object]
) -> Table | None:
    """The file as a table of text that also has `integers`; None if it isn't such a file."""
    cells = [cell for row in seen.head[found.skip :] for cell in row if cell]
    # The read may fail, which only a connection of our own can afford.
    may_try = job.live and not job.engine.has_database and file.path.stat().st_size >= LEAST_BYTES
    if not may_try or len(names) > _MOST_COLUMNS or seen.delimiter not in ",\t" or found.titles:
        return None
    if not all(cell.isdigit() and (cell == "0" or cell[0] != "0") for cell in cells):
        return None
    type_name = "INTEGER" if max(map(len, cells), default=0) < 9 else "BIGINT"
    scan = read_call(file, seen.delimiter, found.skip, dict.fromkeys(names, type_name))
    step = Relation("integers", bind("FROM $scan", scan=scan), stored=True, activity=f"Reading {file.name}")
    # The check takes one core, so it runs beside the read.
    with ThreadPoolExecutor(1) as pool:
        is_plain = pool.submit(_has_only_plain_numbers, file, seen.delimiter, found.skip)
        try:
            job.size(step)
        except (duckdb.InvalidInputException, duckdb.ConversionException):
            return None
    if not is_plain.result():
        job.release(step)
        return None
    texts = join(bind("CAST($name AS VARCHAR) AS $name", name=identifier(name)) for name in names)
    integers = Table(step, dict.fromkeys(names, type_name), name=file.name)
    return replace(
        integers,
        step=step.select("SELECT $texts FROM $rows", texts=texts),
        columns=dict.fromkeys(names, "VARCHAR"),
        typed_by_people=True,
        slow=True,
        unpadded=True,
        headers={name: header for name, header in names.items() if name != header},
        integers=integers,
    )


def with_text_items(job: Job, rows: Relation) -> Relation:
    """`rows` with its integer `item` as text."""
    texts = STEPS.item_texts(rows)
    with job.engine.tuned(perfect_ht_threshold=20):
        job.size(texts)
    has_blanks = job.rows(bind("SELECT 1 FROM $texts WHERE number IS NULL", texts=texts))
    # Only an inner join gets DuckDB's fastest lookup.
    return STEPS.with_text_items(rows, raw("LEFT" if has_blanks else "INNER"), texts)


def _has_only_plain_numbers(file: File, delimiter: str, skip: int) -> bool:
    import numpy as np

    with file.open() as stream:
        for _ in range(skip):
            stream.readline()
        while chunk := stream.read(_CHUNK):
            codes = np.frombuffer(b"".join((b"\n", chunk, stream.readline(), b"\n")), np.uint8)
            between = codes < ord("0")
            separators = sum(np.count_nonzero(codes == ord(mark)) for mark in (delimiter, "\n", "\r"))
            leading_zero = between[:-2] & (codes[1:-1] == ord("0")) & ~between[2:]
            if codes.max() > ord("9") or np.count_nonzero(between) != separators or leading_zero.any():
                return False
    return True
