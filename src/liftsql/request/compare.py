"""The request of `compare`."""

from dataclasses import dataclass

from liftsql.request.option import Request


@dataclass(frozen=True, kw_only=True)
class CompareRequest(Request):
    pass
