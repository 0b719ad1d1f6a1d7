"""The columns and order of a table of rules, for every analysis that gives one."""

from collections.abc import Sequence
from dataclasses import dataclass

from liftsql.analyses.arranging import (
    BY_SIDES,
    arrange,
    columns_of,
    names_in,
    refuse_unknown,
    sort_keys,
    with_labels,
)
from liftsql.analyses.evidence.adjustment import STRATUM_COLUMNS
from liftsql.analyses.evidence.improvement import IMPROVEMENT_COLUMNS
from liftsql.analyses.evidence.value import VALUE_COLUMNS
from liftsql.analyses.result import Result
from liftsql.analyses.searching import Dataset, stratum_column
from liftsql.contingency import COUNTS, LABELS, SIDES
from liftsql.formulas import DEFAULT_COLUMNS, measure_names, with_asked_measures, with_long_sums
from liftsql.options.mining import JudgingRequest
from liftsql.query.deferred import among, choose, distinct, given, length, overlap, without
from liftsql.query.sql import Relation, raw

# What a terminal or a report reads, whichever columns the output has. An engine skips those that go unread.
ALWAYS_AT_HAND = [
    "support",
    "confidence",
    "expected_confidence",
    "lift",
    "leverage",
    "direction",
    "is_misleading",
]


def added_columns(request: JudgingRequest) -> list[str]:
    """The columns that options other than --measures bring."""
    return (
        choose(given(request.adjust_for), ["adjusted_lift"], [])
        + choose(given(stratum_column(request.adjust_for)), STRATUM_COLUMNS, [])
        + choose(given(request.customer), ["n_customers"], [])
        + choose(given(request.value), VALUE_COLUMNS, [])
    )


@dataclass(frozen=True)
class RuleTable:
    """The columns after the counts, and the order, checked before any counting starts."""

    measures: list[str]
    sort: list[str]

    @classmethod
    def asked(
        cls,
        measures: Sequence[str],
        sort: Sequence[str],
        added: list[str],
        *,
        improvement: bool = True,
        on_request: Sequence[str] = (),
    ) -> "RuleTable":
        """`improvement` needs all shorter rules. Columns `on_request` are shown only if asked for."""
        formulas = list(dict.fromkeys([*DEFAULT_COLUMNS, *measure_names()]))
        offered = formulas + choose(improvement, IMPROVEMENT_COLUMNS, []) + added + list(on_request)
        names = names_in(measures)
        refuse_unknown("--measures", names, offered + [*COUNTS, "all"])
        names = choose(among("all", names), offered, choose(length(names) > 0, names, list(DEFAULT_COLUMNS)))
        return cls(without(distinct(names + added), COUNTS), sort_keys(sort, offered + [*SIDES, *COUNTS]))

    @property
    def needed(self) -> list[str]:
        return self.measures + columns_of(self.sort)

    def needs(self, columns: Sequence[str]) -> bool:
        return overlap(self.needed, columns)

    def result(
        self,
        rules: Relation,
        dataset: Dataset,
        top: int | None,
        ranking: list[str] | None = None,
        lists: Sequence[str] = (),
    ) -> Result:
        """Add the measures to `rules`, and order them as asked, and then by the `ranking` or by leverage.

        `lists` are further columns of items, which get labels as the sides do.
        """
        transactions = dataset.transactions
        measured = with_asked_measures(with_long_sums(rules, self.needed), ALWAYS_AT_HAND, self.needed)
        rows, order = arrange(
            measured, self.sort + (ranking or ["leverage DESC", *BY_SIDES]), top, dataset.baskets
        )
        labels = choose(transactions.has_labels, [f"{name}_label" for name in lists], [])
        return Result(
            "rules",
            "rule",
            with_labels(rows, [*SIDES, *lists], transactions.labels, transactions.has_labels),
            leading_columns(transactions.has_labels) + list(COUNTS) + self.measures + labels,
            order,
            segment_names=transactions.segment_names,
            is_sorted=(length(self.sort) > 0) | given(top),
            shows_all=given(top),
            transactions=transactions,
            baskets=dataset.baskets,
            tallies={"n_misleading": raw("count(*) FILTER (WHERE is_misleading)")},
            context={"measures": without(self.measures, lists), "sort": columns_of(self.sort)},
        )


def leading_columns(has_labels: bool) -> list[str]:
    return choose(has_labels, [*SIDES, *LABELS], list(SIDES))
