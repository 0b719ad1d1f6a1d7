"""The request of `explain`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from liftsql.errors import LiftsqlError
from liftsql.options.mining import AdjustOption, AlphaOption, Items, MeasuresOption, SegmentOption
from liftsql.options.option import Option, as_tuple, flag
from liftsql.options.output import OutputOptions
from liftsql.options.source import ResourceOptions, SourceOptions

_ALWAYS = ("alpha", "format", "output", "replace", "db", "memory_limit", "threads")
_WITH_COUNTS = (*_ALWAYS, "counts", "antecedent", "consequent", "measures", "sql", "dialect", "output_table")
_WITH_CROSSTAB = (*_ALWAYS, "crosstab", "encoding", "sheet", "decimal_mark")


@dataclass(frozen=True, kw_only=True)
class ExplainRequest(
    OutputOptions, MeasuresOption, AdjustOption, AlphaOption, SegmentOption, ResourceOptions, SourceOptions
):
    counts: Annotated[
        Sequence[int],
        Option(
            "Source",
            "integers",
            "Explain four counts instead: baskets with both sides, the antecedent, the consequent, and all.",
            "BOTH ANT CONS ALL",
            low=0,
            high=1e15,
        ),
    ] = ()
    crosstab: Annotated[
        Any, Option("Source", "path", "Test a labelled table of counts for independence instead.", "FILE")
    ] = None
    customer: Annotated[
        str | None,
        Option("Columns", "text", "The column that names the buyer, to rule out one buyer's habit.", "COL"),
    ] = None
    antecedent: Annotated[
        Items, Option("Constraints", "items", "An item on the rule's left side. Repeatable.", "ITEM")
    ] = ()
    consequent: Annotated[
        Items, Option("Constraints", "items", "An item on the rule's right side. Repeatable.", "ITEM")
    ] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.source is not None) + bool(self.counts) + (self.crosstab is not None) != 1:
            raise LiftsqlError(
                "Give one thing to explain: a source with --antecedent and --consequent,"
                " or --counts BOTH ANT CONS ALL, or --crosstab FILE."
            )
        if self.counts:
            self._take_only(_WITH_COUNTS, "--counts")
            _check_counts(as_tuple(self.counts))
        elif self.crosstab is not None:
            self._take_only(_WITH_CROSSTAB, "--crosstab")
        elif not (self.antecedent and self.consequent):
            raise LiftsqlError("Name the rule with --antecedent ITEM and --consequent ITEM.")
        if self.wants_row and (self.by or self.crosstab is not None):
            raise LiftsqlError(
                f"With {'--by' if self.by else '--crosstab'} the answer is more than one row of SQL."
                " Use --format json or --output FILE.json."
            )

    @property
    def wants_row(self) -> bool:
        """Whether the answer goes where only a plain row fits."""
        return self.sql or self.output_table is not None or (self.format == "csv" and self.output is None)

    def _take_only(self, allowed: Collection[str], mode: str) -> None:
        if extra := [flag(name) for name in self.given() if name not in allowed]:
            raise LiftsqlError(f"{', '.join(extra)} can't be used with {mode}. Leave it out.")


def _check_counts(counts: tuple[int, ...]) -> None:
    order = "--counts takes the baskets with both sides, with the antecedent, with the consequent, and all"
    if len(counts) != 4:
        raise LiftsqlError(f"{order}: four numbers, not {len(counts)}.")
    both, antecedent, consequent, baskets = counts
    if both > min(antecedent, consequent):
        raise LiftsqlError(
            f"{order}.\nA side's count includes the baskets with both, so it is at least {both:,}."
        )
    if baskets < (least := max(antecedent + consequent - both, 1)):
        raise LiftsqlError(f"{order}.\nThese counts need at least {least:,} in all, not {baskets:,}.")
