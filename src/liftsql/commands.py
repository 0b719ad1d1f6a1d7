"""The commands. Each has a module, imported when used, whose `run(job, request)` gives its answer."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, TextIO

from liftsql.options.option import Request

if TYPE_CHECKING:
    from liftsql.job import Job
    from liftsql.summary import Summary

ROW_FORMATS = ("csv", "tsv", "json", "jsonl", "parquet", "xlsx")


@dataclass(frozen=True)
class Command:
    name: str
    # The module of `options/` that holds the class `<Name>Request`.
    declared_in: str
    help: str
    # The endings that --output may have.
    formats: tuple[str, ...] = ROW_FORMATS
    # The package of its module, and whether it is also a table macro.
    package: str = "analyses"
    is_macro: bool = True

    @property
    def request_type(self) -> type[Request]:
        module = import_module(f"liftsql.options.{self.declared_in}")
        found: type[Request] = getattr(module, f"{self.name.title().replace('_', '')}Request")
        return found

    def run(self, job: "Job", request: Request) -> Any:
        return import_module(f"liftsql.{self.package}.{self.name}").run(job, request)

    def perform(
        self, request: Request, stream: TextIO | None = None, progress: Callable[[str], None] | None = None
    ) -> tuple[Any, "Summary"]:
        """Run a request and deliver its answer: to `stream`, or else as the first value returned."""
        from liftsql.opening import open_job
        from liftsql.read.ibis_tables import in_their_backend
        from liftsql.write.deliver import check_destination, deliver

        request = in_their_backend(request)
        with open_job(request, progress) as job:
            check_destination(job, request, self.formats)
            return deliver(job, self.run(job, request), request, stream), job.summary


COMMANDS = {
    command.name: command
    for command in (
        Command(
            "discover",
            "mining",
            "Find the few rules worth acting on, with nothing to tune.",
            (*ROW_FORMATS, "html"),
        ),
        Command(
            "rules",
            "mining",
            "List every rule at or above the thresholds.",
            (*ROW_FORMATS, "html"),
        ),
        Command("itemsets", "mining", "List the frequent itemsets."),
        Command(
            "explain",
            "explain",
            "Say whether one rule is real.",
            ("json",),
        ),
        Command(
            "compare",
            "compare",
            "Find the rules that changed between two periods or places.",
            (*ROW_FORMATS, "html"),
        ),
        Command(
            "recommend",
            "recommend",
            "Suggest items for each basket, from past baskets or saved rules.",
        ),
        Command(
            "track",
            "track",
            "Keep counts that give exact rules under any filter, and refresh them.",
            is_macro=False,
        ),
        Command(
            "audit",
            "audit",
            "Show what is in the data, and what would distort the rules.",
            is_macro=False,
        ),
        Command("measures", "measures", "List the measures with their definitions."),
        Command(
            "install",
            "install",
            "Store the SQL macros in DuckDB, PostgreSQL or a dbt project.",
            package="macros",
            is_macro=False,
        ),
    )
}
# The table macros. In the other doors, `rules` sees for itself that a source is tracked.
MACROS = {
    **{name: command for name, command in COMMANDS.items() if command.is_macro},
    "tracked_rules": Command(
        "tracked_rules", "track", "List the rules of some cells of what track has counted."
    ),
}
