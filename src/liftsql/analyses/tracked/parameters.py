"""All that the counts depend on, besides the lines. If any of it changes, they are counted anew."""

import json
import os
import zlib
from dataclasses import dataclass

from liftsql.analyses.searching import DEFAULT_MIN_SUPPORT
from liftsql.analyses.tracked.cells import Source
from liftsql.analyses.tracked.layout import Stored
from liftsql.options.option import flag, options_of
from liftsql.options.secrets import without_secrets
from liftsql.options.source import SourceOptions
from liftsql.options.track import TrackRequest
from liftsql.read.kinds import kind_of


@dataclass(frozen=True)
class Parameters:
    # As the log holds them.
    text: str
    min_support: float
    min_count: int
    # The flags that differ from the last run's, and whether the stored counts can be built on.
    changed: list[str]
    are_kept: bool

    @property
    def salt(self) -> int:
        return zlib.crc32(self.text.encode())


def parameters_of(request: TrackRequest, source: Source, stored: Stored) -> Parameters:
    transactions, min_support = source.transactions, request.min_support
    if min_support is None:
        min_support = 0.0 if request.min_count else DEFAULT_MIN_SUPPORT
    reading = options_of(SourceOptions).keys() - {"db", "no_guess"}
    described = {
        **{
            name: without_secrets(name, value) if isinstance(value, str | os.PathLike) else value
            for name, value in request.given().items()
            if name in reading
        },
        # A column is the same whether it was named or guessed.
        **{role: transactions.names.get(role) for role in ("basket", "label", "quantity")},
        **{role: name for role, name in transactions.names.items() if role.startswith("label_")},
        "item": {"name": transactions.names["item"], "type": transactions.types["item"]},
        "by": [
            {"name": column.name, "kind": kind_of(column.type_name), "period": column.period}
            for column in source.columns
        ],
        "exact_items": transactions.spellings is None,
        "min_support": min_support,
        "min_count": request.min_count,
        "max_length": request.max_length,
    }
    text = json.dumps(described, ensure_ascii=False, sort_keys=True, default=lambda _: "a frame")
    now, before = json.loads(text), stored.parameters
    changed = [flag(name) for name in now | before if before.get(name) != now.get(name)]
    return Parameters(text, min_support, request.min_count or 1, changed, stored.is_usable and not changed)
