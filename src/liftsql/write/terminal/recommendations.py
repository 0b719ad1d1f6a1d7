"""Each basket's recommended items, with the reason for each."""

from collections.abc import Mapping
from typing import Any

from rich.console import Console

from liftsql.wording import counted, harmless, item_names, segment_name
from liftsql.write.terminal.preview import Preview, plain_table
from liftsql.write.terminal.rules import HEADINGS

# More measures than this don't fit a screen.
MOST_MEASURES = 8


def show(console: Console, preview: Preview) -> None:
    context = preview.result.context
    measures = context["measures"][:MOST_MEASURES]
    groups = {"segment": preview.segment_column, "basket": None if context["one_basket"] else "basket"}
    groups = {column: heading for column, heading in groups.items() if heading}
    table = plain_table()
    for heading in (
        *groups.values(),
        "rank",
        "item",
        "reason" if "reason" in preview.result.shown else "because of",
    ):
        table.add_column(heading or "", justify="right" if heading == "rank" else "left", overflow="fold")
    for column in measures:
        table.add_column(HEADINGS.get(column, column).replace("_", " "), justify="right", overflow="fold")
    for row in preview.rows:
        table.add_row(
            *(_key(row[column]) if row["rank"] == 1 else "" for column in groups),
            str(row["rank"]),
            harmless(row.get("item_label") or row["item"]),
            _reason(row),
            *(preview.figure(row, column) for column in measures),
        )
    console.print(table)
    if len(preview.rows) < preview.total:
        shown = f"The first {len(preview.rows):,} of {preview.total:,} recommendations."
        console.print(f"{shown} See all with --output FILE.")


def _reason(row: Mapping[str, Any]) -> str:
    if "reason" not in row:
        return item_names(row, "antecedent")
    general = [f"goes with {item_names(row, 'antecedent')}"] if row["antecedent"] else []
    own = [f"the customer bought it {counted(row['n_bought'], 'time')}"]
    return "; ".join(own + general if row["reason"] == "bought before" else general or ["bestseller"])


def _key(value: object) -> str:
    return ", ".join(map(segment_name, value.values() if isinstance(value, dict) else [value]))
