"""What the servers share: every step reaches them through translation."""

import re
from collections.abc import Sequence
from decimal import Decimal

from liftsql.engines.base import Engine, Row, table_hint
from liftsql.engines.remembered import remembered
from liftsql.errors import CREDENTIALS, LiftsqlError, LimitError
from liftsql.filenames import looks_like_file

_KILOBYTES = {"k": 1, "m": 2**10, "g": 2**20, "t": 2**30}


class ServerEngine(Engine):
    def __init__(self, prints: bool) -> None:
        super().__init__()
        # A job that is printed stores nothing, and its statements are laid out for people to read.
        self.prints, self.can_store = prints, not prints

    def translate(self, query: str) -> str:
        return remembered(self.dialect.translate, query, self.prints)

    def failure(self, message: str) -> LiftsqlError:
        """A server's message as our error. A statement that refuses a job quotes its own reason."""
        if own := re.search(r"liftsql: (.*\.)", message, re.DOTALL):
            return (LimitError if "--max-results" in own[1] else LiftsqlError)(own[1])
        line = re.sub(CREDENTIALS, "", next(iter(message.strip().splitlines()), "no reason given"))
        return LiftsqlError(f"{self.dialect.title} stopped: {line[:400]}")

    def lost_connection(self) -> LiftsqlError:
        return LiftsqlError(
            f"The connection to {self.dialect.title} was lost before the job ended, and no part of a"
            " result was kept. Run it again."
        )

    def no_table(self, name: str, known: Sequence[str]) -> LiftsqlError:
        engine = self.dialect.title
        if looks_like_file(name):
            return LiftsqlError(
                f"{engine} can't read the file {name}. Name a table there, or leave out --db."
            )
        return LiftsqlError(f"{engine} has no table or view {name!r}. {table_hint(name, known)}")


def plain_row(row: Row) -> Row:
    """A sum of integers comes as a decimal from these engines, and as an integer from DuckDB."""
    return {
        name: int(value) if isinstance(value, Decimal) and value.as_tuple().exponent == 0 else value
        for name, value in row.items()
    }


def kilobytes(size: str) -> int:
    """A --memory-limit such as 2GB."""
    if not (found := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([kmgt])i?b?\s*", size, re.IGNORECASE)):
        raise LiftsqlError(f"--memory-limit {size!r} is not a size. Write it like 2GB.")
    return int(float(found[1]) * _KILOBYTES[found[2].lower()])
