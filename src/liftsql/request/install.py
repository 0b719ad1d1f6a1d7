"""The request of `install`."""

from dataclasses import dataclass

from liftsql.request.option import Request


@dataclass(frozen=True, kw_only=True)
class InstallRequest(Request):
    pass
