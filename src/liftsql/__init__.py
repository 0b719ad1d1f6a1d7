"""Association rules you can trust, computed where the data lives."""

from liftsql.errors import LiftsqlError, LimitError
from liftsql.functions import FUNCTIONS
from liftsql.version import __version__

__all__ = ["LiftsqlError", "LimitError", "__version__", "charts", "register", *FUNCTIONS]


def __getattr__(name: str) -> object:
    # Made on first use, so that the command line doesn't pay for the functions. Editors read __init__.pyi.
    if name not in __all__:
        raise AttributeError(f"module 'liftsql' has no attribute {name!r}")
    from liftsql import api

    return api.function(name) if name in FUNCTIONS else getattr(api, name)


def __dir__() -> list[str]:
    return __all__
