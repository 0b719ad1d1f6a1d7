"""Write a workbook: the full table for programs, and then the sheets for people."""

from pathlib import Path

import xlsxwriter

from liftsql.analyses.result import Result
from liftsql.job import Job
from liftsql.write.local import local_query
from liftsql.write.workbook.summary import add_summary, has_summary
from liftsql.write.workbook.table import add_table

_OPTIONS = {
    "constant_memory": True,
    "default_date_format": "yyyy-mm-dd",
    "remove_timezone": True,
    "use_zip64": True,
}


def write_workbook(job: Job, result: Result, path: Path) -> int:
    """Return the number of rows in the result."""
    try:
        with xlsxwriter.Workbook(path, {**_OPTIONS, "tmpdir": str(path.parent)}) as book:
            with local_query(job, result.query(ordered=True), ordered=True) as (engine, query):
                n_rows = add_table(book, engine, query, result.view)
            if has_summary(result):
                add_summary(book, job, result, n_rows)
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None
    return n_rows
