"""Python values as a query."""

from collections.abc import Mapping, Sequence

from liftsql.query.sql import Sql, bind, identifier, join, raw


def literal_rows(rows: Sequence[Mapping[str, object]]) -> Sql:
    """A few rows of Python values as a query, with their position in the column `place`."""
    values = join(
        (bind("($cells)", cells=join([place, *row.values()])) for place, row in enumerate(rows)), ",\n"
    )
    names = join([raw("place"), *map(identifier, rows[0])])
    return bind("SELECT * FROM (VALUES\n$values\n) AS given ($names)", values=values, names=names)
