"""Cut a numeric column of categorical data into thirds, so that its values recur."""

from liftsql.job import Job
from liftsql.query.sql import Sql, bind, identifier, join
from liftsql.query.steps import Steps
from liftsql.read.cells import plain_value
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.read.numbers import typed_number
from liftsql.read.table import Table

STEPS = Steps("read/bands")


def band_of(job: Job, table: Table, column: str, mark: str | None) -> Sql:
    """The name of a row's band, such as `high (61 to 90)`. A filter doesn't move the bands."""
    cell, type_name = plain_value(job, identifier(column), table.columns[column])
    if kind_of(type_name) in NUMERIC:
        number = bind("CAST($cell AS DOUBLE)", cell=cell)
    else:
        cell = bind("nullif(nullif(trim($cell), '?'), '')", cell=cell)
        number = typed_number(job, table.step, cell, f"The column {column!r}", mark, table.decimal_mark)
    bands = job.rows(STEPS.bands(table.step, number))
    words = ("low", "middle", "high") if len(bands) == 3 else ("low", "high")
    ranges = (" to ".join(dict.fromkeys(f"{band[end]:.12g}" for end in ("low", "high"))) for band in bands)
    names = [f"{word} ({span})" for word, span in zip(words, ranges, strict=False)]
    job.summary.note(f"Cut {column} into bands: {', '.join(names)}.")
    tests = (
        bind("WHEN $number >= $low THEN $name", number=number, low=band["low"], name=name)
        for band, name in zip(bands[::-1], names[::-1], strict=True)
    )
    return bind("CASE $tests END", tests=join(tests, " "))
