"""Association rules you can trust, computed where the data lives."""

from typing import TYPE_CHECKING, Any

from liftsql.errors import LiftsqlError, LimitError
from liftsql.version import __version__

if TYPE_CHECKING:
    from liftsql.api import (
        audit,
        charts,
        compare,
        discover,
        explain,
        install,
        itemsets,
        measures,
        recommend,
        register,
        rules,
    )

__all__ = [
    "LiftsqlError",
    "LimitError",
    "__version__",
    "audit",
    "charts",
    "compare",
    "discover",
    "explain",
    "install",
    "itemsets",
    "measures",
    "recommend",
    "register",
    "rules",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line doesn't pay for the functions.
    if name not in __all__:
        raise AttributeError(f"module 'liftsql' has no attribute {name!r}")
    from liftsql import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
