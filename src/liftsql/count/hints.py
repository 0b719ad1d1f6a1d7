"""Tell DuckDB about sizes that it can't foresee. Other engines get the rows as they are."""

from liftsql.job import Job
from liftsql.query.sql import Relation
from liftsql.query.steps import Steps

STEPS = Steps("count/hints")


def few(job: Job, rows: Relation) -> Relation:
    """A small step of a single statement."""
    return STEPS.known_to_be_few(rows) if job.dialect.is_native else rows


def many(job: Job, rows: Relation) -> Relation:
    """Rows that are about to be multiplied, as by unnesting a list."""
    return STEPS.known_to_be_many(rows) if job.dialect.is_native else rows
