"""Translate a query once in a process: that takes longer than a small job, and most queries come back."""

import re
from collections.abc import Callable
from functools import lru_cache

# How `Engine.scratch_name` begins a name.
_SCRATCH = re.compile("liftsql_[0-9a-f]{8}_([0-9]+)_")

Translator = Callable[[str, bool], str]


def remembered(translate: Translator, query: str, pretty: bool = False) -> str:
    """Queries that differ only in their scratch tables count as one."""
    places: dict[str, int] = {}
    masked = _SCRATCH.sub(lambda name: f"liftsql_00000000_{places.setdefault(name[0], len(places))}_", query)
    return _SCRATCH.sub(lambda mask: list(places)[int(mask[1])], _once(translate, masked, pretty))


@lru_cache(maxsize=8192)
def _once(translate: Translator, query: str, pretty: bool) -> str:
    return translate(query, pretty)
