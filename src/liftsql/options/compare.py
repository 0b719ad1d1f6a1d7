"""The request of `compare`."""

from dataclasses import dataclass
from typing import Annotated, Any

from liftsql.options.mining import ConsequentOption, RuleSearchRequest
from liftsql.options.option import Option
from liftsql.query.deferred import given, isnt, refuse


@dataclass(frozen=True, kw_only=True)
class CompareRequest(ConsequentOption, RuleSearchRequest):
    by: Annotated[
        str | None,
        Option(
            "Columns",
            "text",
            "The column that tells the two sides apart; cut dates with COL:month, :week and the like.",
            "COL",
        ),
    ] = None  # type: ignore[assignment]
    before: Annotated[Any, Option("Columns", "value", "The value of --by to compare from.", "VALUE")] = None
    after: Annotated[Any, Option("Columns", "value", "The value of --by to compare to.", "VALUE")] = None
    customer: Annotated[
        str | None,
        Option("Columns", "text", "The column that names the buyer; recognised by default.", "COL"),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse(
            isnt(given(self.by) & given(self.before) & given(self.after)),
            "Name the two sides, as in --by order_date:month --before 2025-01 --after 2025-02.",
        )
        refuse(self.shape == "mlxtend", "mlxtend has no table of changes. Use --shape lists or --shape flat.")
