"""The request of `measures`."""

from dataclasses import dataclass

from liftsql.options.output import FileOptions


@dataclass(frozen=True, kw_only=True)
class MeasuresRequest(FileOptions):
    pass
