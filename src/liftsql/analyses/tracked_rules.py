"""`tracked_rules`, a macro: `rules`, with a request that says that its source is tracked."""

from liftsql.analyses.rules import run

__all__ = ["run"]
