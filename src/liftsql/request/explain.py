"""The request of `explain`."""

from dataclasses import dataclass

from liftsql.request.option import Request


@dataclass(frozen=True, kw_only=True)
class ExplainRequest(Request):
    pass
