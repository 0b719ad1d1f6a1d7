"""The request of `recommend`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from liftsql.options.mining import Items, StrengthOptions
from liftsql.options.option import Option, options_of
from liftsql.options.output import OutputOptions
from liftsql.options.source import ResourceOptions, SourceOptions
from liftsql.query.deferred import given, isnt, refuse


@dataclass(frozen=True, kw_only=True)
class RecommendRequest(OutputOptions, StrengthOptions, ResourceOptions, SourceOptions):
    rules: Annotated[
        Any,
        Option(
            "Source", "path", "A saved result of rules or discover: a file, or with --db a table.", "FILE"
        ),
    ] = None
    history: Annotated[
        Any,
        Option("Source", "path", "Past transactions to learn from; by default the source itself.", "SOURCE"),
    ] = None
    holding: Annotated[
        Items,
        Option("Source", "items", "Serve just one basket, which has this item. Repeatable.", "ITEM"),
    ] = ()
    by: Annotated[
        str | Sequence[str],
        Option("Columns", "texts", "For rules saved with --by: the source's columns, if they differ.", "COL"),
    ] = ()
    customer: Annotated[
        str | None,
        Option("Columns", "text", "The column that names the buyer; recognised by default.", "COL"),
    ] = None
    exclude: Annotated[
        Items, Option("Constraints", "items", "Never recommend this item. Repeatable.", "ITEM")
    ] = ()
    top: Annotated[
        int, Option("Output", "integer", "The most items for each basket.", "N", low=1, high=1e9)
    ] = 5
    sort: Annotated[
        str | Sequence[str],
        Option("Output", "texts", "Rank saved rules by these measures; confidence by default.", "NAMES"),
    ] = ()
    measures: Annotated[
        str | Sequence[str],
        Option(
            "Output", "texts", "A saved rule's measures to show; confidence and lift by default.", "NAMES"
        ),
    ] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        has_rules, has_source, one_basket = given(self.rules), given(self.source), given(self.holding)
        self.refuse_beside(
            has_rules, ["history", "customer"], "{} is for learning without --rules. Drop one."
        )
        self.refuse_beside(
            isnt(has_rules), ["by", "sort", "measures"], "{} is for saved rules. Give --rules."
        )
        has_teacher = has_rules | given(self.history)
        refuse(
            isnt(has_teacher | has_source),
            "Give past transactions as the source or as --history, or saved rules as --rules FILE.",
        )
        refuse(
            has_teacher & (has_source == one_basket),
            "Give either a source of baskets, or one basket with --holding ITEM.",
        )
        of_a_source = [name for name in options_of(SourceOptions) if name not in ("db", "con")]
        self.refuse_beside(
            has_rules & one_basket, of_a_source, "{} describes a source. Leave it out with --holding."
        )
