"""Open a query, in the engine's own SQL, as a source."""

import os

from liftsql.errors import LiftsqlError
from liftsql.filenames import is_query
from liftsql.job import Job
from liftsql.query.sql import Relation, raw
from liftsql.query.text import query_text
from liftsql.read.table import Table


def names_query(source: object) -> bool:
    """A file may be called `select from March.csv`."""
    return is_query(source) and not os.path.exists(str(source))  # noqa: PTH110


def open_query(job: Job, text: str) -> Table:
    query = f"SELECT * FROM {query_text(text, job.dialect.name)} AS source"
    try:
        with job.engine.errors():
            columns = job.engine.columns(query)
    except LiftsqlError as error:
        raise LiftsqlError(f"The query can't be run. {error}") from None
    # Like a view, it may be costly, and may give other rows each time.
    return Table(Relation("source", raw(query), native=True), columns, name="the query", slow=True)
