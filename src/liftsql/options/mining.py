"""The requests of `rules`, `itemsets` and `discover`, and the groups of options that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from liftsql.options.option import Option, Request
from liftsql.options.output import OutputOptions
from liftsql.options.source import ResourceOptions, SourceOptions
from liftsql.query.deferred import coalesce, given, isnt, refuse

# One item or several, of any type that the source has.
Items = Any
# Each of these would pick among recounted rules, and a holdout check that drops its failures checks nothing.
_SELECTING = (
    *("min_support", "min_count", "min_confidence", "min_lift", "min_customers", "productive"),
    *("max_length", "max_consequent", "antecedent", "consequent", "exclude", "family"),
    *("antecedent_in", "consequent_in"),
)


@dataclass(frozen=True, kw_only=True)
class SegmentOption(Request):
    by: Annotated[
        str | Sequence[str],
        Option(
            "Columns",
            "texts",
            "Treat each value of a column apart; cut dates with COL:day, :week, :month, :quarter or :year."
            " Repeatable.",
            "COL",
        ),
    ] = ()


@dataclass(frozen=True, kw_only=True)
class SupportOptions(SegmentOption):
    min_support: Annotated[
        float | None,
        Option(
            "Thresholds", "number", "The least share of baskets; 0.01 by default.", "SHARE", low=0, high=1
        ),
    ] = None
    min_count: Annotated[
        int | None, Option("Thresholds", "integer", "The least number of baskets.", "N", low=1, high=1e18)
    ] = None
    max_length: Annotated[
        int | None,
        Option(
            "Thresholds",
            "integer",
            "The most items in all; 3 in discover and 2 with --by by default.",
            "N",
            low=1,
        ),
    ] = None
    exclude: Annotated[Items, Option("Constraints", "items", "Leave this item out. Repeatable.", "ITEM")] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        has_both = given(self.min_support) & given(self.min_count)
        refuse(has_both & isnt(given(self.by)), "Give --min-support or --min-count, not both.")


@dataclass(frozen=True, kw_only=True)
class SideOptions(Request):
    antecedent: Annotated[
        Items, Option("Constraints", "items", "The antecedent holds this item. Repeatable.", "ITEM")
    ] = ()
    consequent: Annotated[
        Items, Option("Constraints", "items", "The consequent holds this item. Repeatable.", "ITEM")
    ] = ()
    antecedent_in: Annotated[
        Items,
        Option(
            "Constraints",
            "items",
            "Only these in the antecedent: ITEM, COLUMN=* or CATALOG_COLUMN=VALUE. Repeatable.",
            "X",
        ),
    ] = ()
    consequent_in: Annotated[
        Items, Option("Constraints", "items", "The same for the consequent. Repeatable.", "X")
    ] = ()


@dataclass(frozen=True, kw_only=True)
class AlphaOption(Request):
    alpha: Annotated[
        float,
        Option(
            "Statistics",
            "number",
            "The accepted chance of any false finding.",
            "P",
            low=0,
            high=1,
            closed=(False, False),
        ),
    ] = 0.05


@dataclass(frozen=True, kw_only=True)
class AdjustOption(Request):
    adjust_for: Annotated[
        str | None,
        Option("Statistics", "text", "Adjust for a column such as the store, or for basket-size.", "COL"),
    ] = None


@dataclass(frozen=True, kw_only=True)
class MeasuresOption(Request):
    measures: Annotated[
        str | Sequence[str],
        Option("Output", "texts", "The columns after the counts: names with commas, or all.", "NAMES"),
    ] = ()


@dataclass(frozen=True, kw_only=True)
class RankingOptions(Request):
    sort: Annotated[
        str | Sequence[str],
        Option("Output", "texts", "Order by these columns, best first; or add :asc or :desc.", "NAMES"),
    ] = ()
    top: Annotated[
        int | None,
        Option("Output", "integer", "Keep the first rows only (of each segment).", "N", low=1, high=1e18),
    ] = None


@dataclass(frozen=True, kw_only=True)
class ShapeOption(Request):
    shape: Annotated[
        Literal["lists", "flat", "mlxtend"],
        Option(
            "Output",
            "text",
            "Items as lists, as text for BI tools, or as mlxtend's frozensets.",
            choices=("lists", "flat", "mlxtend"),
        ),
    ] = "lists"


@dataclass(frozen=True, kw_only=True)
class StrengthOptions(Request):
    min_confidence: Annotated[
        float, Option("Thresholds", "number", "The least confidence.", "SHARE", low=0, high=1)
    ] = 0.0
    min_lift: Annotated[
        float | None,
        Option("Thresholds", "number", "The least lift; 1.2, adjusted, in discover.", "X", low=0),
    ] = None


@dataclass(frozen=True, kw_only=True)
class ConsequentOption(Request):
    max_consequent: Annotated[
        int | None,
        Option("Thresholds", "integer", "The most items in a consequent; 1 by default.", "N", low=1),
    ] = None


@dataclass(frozen=True, kw_only=True)
class MiningRequest(
    OutputOptions, ShapeOption, RankingOptions, SupportOptions, ResourceOptions, SourceOptions
):
    """What `rules`, `itemsets` and `discover` all take."""


@dataclass(frozen=True, kw_only=True)
class ItemsetsRequest(MiningRequest):
    kind: Annotated[
        Literal["all", "closed", "maximal"],
        Option("Output", "text", "Which frequent itemsets.", choices=("all", "closed", "maximal")),
    ] = "all"


@dataclass(frozen=True, kw_only=True)
class RuleSearchRequest(AlphaOption, SideOptions, StrengthOptions, MiningRequest):
    """What every search for rules takes."""


@dataclass(frozen=True, kw_only=True)
class JudgingRequest(MeasuresOption, AdjustOption, RuleSearchRequest):
    """What `rules` and `discover` both take."""

    customer: Annotated[
        str | None, Option("Columns", "text", "The column that names the buyer; adds n_customers.", "COL")
    ] = None
    value: Annotated[
        str | None,
        Option("Columns", "text", "A line's amount, as a column or in SQL; adds each rule's value.", "COL"),
    ] = None
    family: Annotated[
        str | None,
        Option(
            "Columns",
            "text",
            "A product family, or similar-names: rules within one are left out (substitutes are kept).",
            "COL",
        ),
    ] = None
    min_customers: Annotated[
        int | None, Option("Thresholds", "integer", "The least number of customers.", "N", low=1, high=1e18)
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse(
            given(self.min_customers) & isnt(given(self.customer)),
            "--min-customers needs --customer, the column that names the buyer.",
        )


@dataclass(frozen=True, kw_only=True)
class RulesRequest(ConsequentOption, JudgingRequest):
    productive: Annotated[
        bool,
        Option(
            "Statistics",
            "flag",
            "Keep rules whose every antecedent item significantly raises the confidence.",
        ),
    ] = False
    recount: Annotated[
        Any,
        Option(
            "Statistics",
            "path",
            "Count these saved rules on this data instead of mining.",
            "FILE",
            in_sql=False,
        ),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.refuse_beside(
            given(self.recount),
            _SELECTING,
            "--recount counts every saved rule, so it takes no {}. Choose the rules when you mine them.",
        )


@dataclass(frozen=True, kw_only=True)
class DiscoverRequest(JudgingRequest):
    substitutes: Annotated[
        bool,
        Option("Statistics", "flag", "Find pairs that the same customers buy on different trips instead."),
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse(
            coalesce(self.min_lift, 1.0) < 1,
            "In discover --min-lift is at least 1. For pairs below chance, use --substitutes.",
        )
        self.refuse_beside(
            self.substitutes,
            ("min_customers", "value"),
            "{} describes shared baskets, which --substitutes are short of.",
        )
        refuse(
            self.substitutes & (coalesce(self.max_length, 2) > 2),
            "--substitutes are pairs; leave out --max-length.",
        )
