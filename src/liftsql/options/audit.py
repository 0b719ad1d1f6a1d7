"""The request of `audit`."""

from dataclasses import dataclass

from liftsql.options.output import FileOptions
from liftsql.options.source import ResourceOptions, SourceOptions


@dataclass(frozen=True, kw_only=True)
class AuditRequest(SourceOptions, FileOptions, ResourceOptions):
    pass
