"""The requests of `rules`, `itemsets` and `discover`, and the groups of options that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from liftsql.errors import LiftsqlError
from liftsql.options.option import Option, Request
from liftsql.options.output import OutputOptions
from liftsql.options.source import ResourceOptions, SourceOptions

# One item or several, of any type that the source has.
Items = Any


@dataclass(frozen=True, kw_only=True)
class SegmentOption(Request):
    by: Annotated[
        str | None,
        Option(
            "Columns",
            "text",
            "Treat each value of a column apart; cut dates with COL:month, :quarter or :year.",
            "COL",
        ),
    ] = None


@dataclass(frozen=True, kw_only=True)
class SupportOptions(Request):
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
        if self.min_support is not None and self.min_count is not None and not getattr(self, "by", None):
            raise LiftsqlError("Give --min-support or --min-count, not both.")


@dataclass(frozen=True, kw_only=True)
class SideOptions(Request):
    antecedent: Annotated[
        Items, Option("Constraints", "items", "The antecedent holds this item. Repeatable.", "ITEM")
    ] = ()
    consequent: Annotated[
        Items, Option("Constraints", "items", "The consequent holds this item. Repeatable.", "ITEM")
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
    OutputOptions, ShapeOption, RankingOptions, SupportOptions, SegmentOption, ResourceOptions, SourceOptions
):
    """What `rules`, `itemsets` and `discover` all take."""


@dataclass(frozen=True, kw_only=True)
class ItemsetsRequest(MiningRequest):
    kind: Annotated[
        Literal["all", "closed", "maximal"],
        Option("Output", "text", "Which frequent itemsets.", choices=("all", "closed", "maximal")),
    ] = "all"


@dataclass(frozen=True, kw_only=True)
class JudgingRequest(MeasuresOption, AdjustOption, AlphaOption, SideOptions, StrengthOptions, MiningRequest):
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
        if self.min_customers and not self.customer:
            raise LiftsqlError("--min-customers needs --customer, the column that names the buyer.")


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
        Any, Option("Statistics", "path", "Count these saved rules on this data instead of mining.", "FILE")
    ] = None


@dataclass(frozen=True, kw_only=True)
class DiscoverRequest(JudgingRequest):
    substitutes: Annotated[
        bool, Option("Statistics", "flag", "Find pairs that avoid each other instead.")
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_lift is not None and self.min_lift < 1:
            raise LiftsqlError(
                "In discover --min-lift is at least 1. For pairs below chance, use --substitutes."
            )
        if self.substitutes and (self.customer or self.value):
            raise LiftsqlError(
                "--customer and --value describe shared baskets, which --substitutes are short of."
            )
