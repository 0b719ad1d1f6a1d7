"""The request of `compare`."""

from dataclasses import dataclass
from typing import Annotated, Any

from liftsql.errors import LiftsqlError
from liftsql.options.mining import AlphaOption, ConsequentOption, MiningRequest, SideOptions, StrengthOptions
from liftsql.options.option import Option


@dataclass(frozen=True, kw_only=True)
class CompareRequest(AlphaOption, SideOptions, ConsequentOption, StrengthOptions, MiningRequest):
    by: Annotated[
        str | None,
        Option(
            "Columns",
            "text",
            "The column that tells the two sides apart; cut dates with COL:month, :quarter or :year.",
            "COL",
        ),
    ] = None
    # Any value of the column, so they are declared like a path, which is taken as it comes.
    before: Annotated[Any, Option("Columns", "path", "The value of --by to compare from.", "VALUE")] = None
    after: Annotated[Any, Option("Columns", "path", "The value of --by to compare to.", "VALUE")] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.by or self.before is None or self.after is None:
            raise LiftsqlError(
                "Name the two sides, as in --by order_date:month --before 2025-01 --after 2025-02."
            )
        if self.shape == "mlxtend":
            raise LiftsqlError("mlxtend has no table of changes. Use --shape lists or --shape flat.")
