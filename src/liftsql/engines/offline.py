"""Write a statement for an engine without connecting to it."""

import re
from typing import NoReturn

from liftsql.engines.dialect import Dialect
from liftsql.engines.server import ServerEngine
from liftsql.errors import LiftsqlError
from liftsql.filenames import looks_like_file
from liftsql.query.text import table_parts

# dbt puts the quoted name in its place.
_DBT_RELATION = re.compile(r"""\{\{ *(ref|source)\([\w '",.=-]+\) *\}\}""")


class OfflineEngine(ServerEngine):
    is_connected = False

    def __init__(self, dialect: Dialect) -> None:
        super().__init__(prints=True)
        self.dialect = dialect

    def table(self, name: str) -> str:
        if _DBT_RELATION.fullmatch(name):
            return name
        if files := self.dialect.path_as_table(name):
            return files
        if looks_like_file(name):
            raise LiftsqlError(
                f"--dialect {self.dialect.name} needs the name of a table there, not the file {name}."
            )
        return self.dialect.quoted(*table_parts(name))

    def locate(self, name: str) -> None:
        return None

    def columns(self, query: str) -> dict[str, str]:
        return {}

    def fetch(self, query: str) -> NoReturn:
        raise LiftsqlError("These options need a look at the data. Give --db as well as --sql.")

    def arrow(self, query: str) -> NoReturn:
        self.fetch(query)

    def drop(self, table: str) -> None:
        """Nothing was stored."""

    def store(self, name: str, query: str) -> NoReturn:
        self.fetch(query)

    def close(self) -> None:
        """Nothing was opened."""
