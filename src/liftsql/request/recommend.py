"""The request of `recommend`."""

from dataclasses import dataclass

from liftsql.request.option import Request


@dataclass(frozen=True, kw_only=True)
class RecommendRequest(Request):
    pass
