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
    holding: Annotated[
        Items,
        Option("Source", "items", "Instead of a source, one basket with this item. Repeatable.", "ITEM"),
    ] = ()
    by: Annotated[
        str | Sequence[str],
        Option("Columns", "texts", "For rules saved with --by: the source's columns, if they differ.", "COL"),
    ] = ()
    exclude: Annotated[
        Items, Option("Constraints", "items", "Never recommend this item. Repeatable.", "ITEM")
    ] = ()
    top: Annotated[
        int, Option("Output", "integer", "The most items for each basket.", "N", low=1, high=1e9)
    ] = 5
    sort: Annotated[
        str | Sequence[str],
        Option("Output", "texts", "Rank by these measures of the rule; confidence by default.", "NAMES"),
    ] = ()
    measures: Annotated[
        str | Sequence[str],
        Option("Output", "texts", "The rule's measures to show; confidence and lift by default.", "NAMES"),
    ] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse(isnt(given(self.rules)), "Give --rules FILE or TABLE, a saved result of rules or discover.")
        refuse(
            given(self.source) == given(self.holding),
            "Give either a source of baskets, or one basket with --holding ITEM.",
        )
        of_a_source = [name for name in options_of(SourceOptions) if name not in ("db", "con")]
        self.refuse_beside(
            given(self.holding), of_a_source, "{} describes a source. Leave it out with --holding."
        )
