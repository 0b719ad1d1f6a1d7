"""The request of `audit`."""

from dataclasses import dataclass

from liftsql.request.output import FileOptions
from liftsql.request.source import ResourceOptions, SourceOptions


@dataclass(frozen=True, kw_only=True)
class AuditRequest(SourceOptions, FileOptions, ResourceOptions):
    pass
