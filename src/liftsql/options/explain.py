"""The request of `explain`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from liftsql.contingency import count_faults
from liftsql.options.mining import AdjustOption, AlphaOption, Items, MeasuresOption
from liftsql.options.option import Option, options_of
from liftsql.options.output import OutputOptions
from liftsql.options.source import ResourceOptions, SourceOptions
from liftsql.query.deferred import choose, given, isnt, length, nth, refuse

_ALWAYS = ("alpha", "format", "output", "replace", "db", "con", "memory_limit", "threads")
_WITH_COUNTS = (*_ALWAYS, "counts", "antecedent", "consequent", "measures", "sql", "dialect", "output_table")
_WITH_CROSSTAB = (*_ALWAYS, "crosstab", "encoding", "sheet", "decimal_mark")


@dataclass(frozen=True, kw_only=True)
class ExplainRequest(
    OutputOptions, MeasuresOption, AdjustOption, AlphaOption, ResourceOptions, SourceOptions
):
    by: Annotated[
        str | Sequence[str],
        Option(
            "Columns",
            "texts",
            "Show the rule in each value of a column, and test whether it differs. Repeatable.",
            "COL",
            in_sql=False,
        ),
    ] = ()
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
        Any,
        Option(
            "Source",
            "path",
            "Test a labelled table of counts for independence instead.",
            "FILE",
            in_sql=False,
        ),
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
        has_source, has_counts, has_crosstab = given(self.source), given(self.counts), given(self.crosstab)
        refuse(
            choose(has_source, 1, 0) + choose(has_counts, 1, 0) + choose(has_crosstab, 1, 0) != 1,
            "Give one thing to explain: a source with --antecedent and --consequent,"
            " or --counts BOTH ANT CONS ALL, or --crosstab FILE.",
        )
        self._check_counts(has_counts)
        for mode, is_on, allowed in (
            ("counts", has_counts, _WITH_COUNTS),
            ("crosstab", has_crosstab, _WITH_CROSSTAB),
        ):
            others = [name for name in options_of(type(self)) if name not in allowed]
            self.refuse_beside(is_on, others, f"{{}} can't be used with --{mode}. Leave it out.")
        refuse(
            has_source & isnt(given(self.antecedent) & given(self.consequent)),
            "Name the rule with --antecedent ITEM and --consequent ITEM.",
        )
        self.refuse_beside(
            self.wants_row,
            ("by", "crosstab"),
            "With {} the answer is more than one row of SQL. Use --format json or --output FILE.json.",
        )

    @property
    def wants_row(self) -> bool:
        """Whether the answer goes where only a plain row fits."""
        return self.sql or self.output_table is not None or (self.format == "csv" and self.output is None)

    def _check_counts(self, has_counts: bool) -> None:
        order = (
            "--counts takes the baskets with both sides, with the antecedent, with the consequent, and all"
        )
        refuse(has_counts & (length(self.counts) != 4), f"{order}: four numbers, not {length(self.counts)}.")
        counts = [nth(self.counts, place, 0) for place in range(4)]
        for is_faulty, fault in [
            *count_faults(*counts),
            (counts[3] < 1, "These counts need at least 1 in all, not 0."),
        ]:
            refuse(has_counts & is_faulty, f"{order}.\n{fault}")
