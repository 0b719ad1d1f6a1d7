"""The columns and order of a table of rules, for every command that gives one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from liftsql.contingency import COUNTS, SIDES
from liftsql.formulas import DEFAULT_COLUMNS, measure_names
from liftsql.plan.evidence import IMPROVEMENT_COLUMNS, add_improvement
from liftsql.plan.measures import add_measures
from liftsql.plan.plan import Plan
from liftsql.plan.presenting import SortKey, arrange, named_columns, parse_sort, split_names, unknown_name
from liftsql.plan.rules import add_significance
from liftsql.plan.search import Search
from liftsql.query.sql import Sql, raw
from liftsql.result import Result

BY_LEVERAGE = (SortKey("leverage", descending=True),)
# What a terminal or a report reads, whichever columns the output has. An engine skips those that go unread.
ALWAYS_AT_HAND = (
    "support",
    "confidence",
    "expected_confidence",
    "lift",
    "leverage",
    "direction",
    "is_misleading",
)


@dataclass(frozen=True)
class RuleTable:
    """The columns after the counts, and the order, checked before any counting starts."""

    measures: tuple[str, ...]
    sort: tuple[SortKey, ...]

    @classmethod
    def asked(
        cls, measures: Sequence[str], sort: Sequence[str], added: Sequence[str] = (), improvement: bool = True
    ) -> "RuleTable":
        """`added` are the columns that other options bring. `improvement` needs all shorter rules."""
        offered = [*measure_names(), "significant", *(IMPROVEMENT_COLUMNS if improvement else ()), *added]
        names = split_names(measures) or DEFAULT_COLUMNS
        if "all" in names:
            names = [*DEFAULT_COLUMNS, *offered]
        for name in names:
            if name not in offered and name not in COUNTS:
                raise unknown_name("--measures", name, offered)
        shown = tuple(name for name in dict.fromkeys([*names, *added]) if name not in COUNTS)
        return cls(shown, tuple(parse_sort(sort, [*SIDES, *COUNTS, *offered])))

    def needs(self, *columns: str) -> bool:
        return any(name in columns for name in (*self.measures, *(key.column for key in self.sort)))

    def add_shorter_measures(self, plan: Plan, search: Search) -> None:
        if self.needs(*IMPROVEMENT_COLUMNS):
            add_improvement(plan, search)

    def result(
        self,
        plan: Plan,
        *,
        view: str = "rules",
        noun: str = "rule",
        top: int | Sql | None = None,
        has_labels: bool = False,
        segment_name: str | None = None,
        bound: int | None = None,
        why_empty: Callable[[], str] | None = None,
        default_sort: Sequence[SortKey] = BY_LEVERAGE,
    ) -> Result:
        """Add the measures to `rules` and arrange them. For `significant` it needs `log_alpha`."""
        if self.needs("significant") and "significant" not in plan.computed.get("rules", ()):
            add_significance(plan)
        formulas = [name for name in measure_names() if self.needs(name)]
        rows = add_measures(plan, "rules", [*formulas, *ALWAYS_AT_HAND])
        labelled = SIDES if has_labels else ()
        rows, order = arrange(plan, rows, [*self.sort, *default_sort, *map(SortKey, SIDES)], top, labelled)
        columns = [*SIDES, *(f"{side}_label" for side in labelled), *COUNTS, *self.measures]
        return Result(
            view,
            noun,
            rows,
            named_columns(columns, segment_name),
            order,
            is_sorted=bool(self.sort) or top is not None,
            shows_all=top is not None,
            bound=bound,
            why_empty=why_empty,
            tallies={"n_misleading": raw("count(*) FILTER (WHERE is_misleading)")},
            context={"measures": self.measures, "sort": [key.column for key in self.sort]},
        )
