"""The rules that changed, before beside after."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from liftsql.wording import counted, harmless, item_names
from liftsql.write.terminal.preview import FIRST_ROWS, Preview, plain_table

Row = dict[str, Any]
COLOURS = {"stronger": "green", "weaker": "red"}


def show(console: Console, preview: Preview) -> None:
    context = preview.result.context
    before, after = harmless(context["before"]), harmless(context["after"])
    changed = list(_without_mirrors([row for row in preview.rows if not row["is_range"]]))
    shown = changed[: context["top"] or FIRST_ROWS]
    console.print(Text(f"From {before} to {after}", "bold"), end="\n\n")
    if shown:
        table = plain_table()
        table.add_column("rule", overflow="fold")
        table.add_column("change", no_wrap=True)
        for heading in ("baskets", "confidence", "lift"):
            table.add_column(heading, justify="right", no_wrap=True)
        for row, is_mirrored in shown:
            arrow = "<->" if is_mirrored else "->"
            table.add_row(
                f"{item_names(row, 'antecedent')} {arrow} {item_names(row, 'consequent')}",
                Text(row["change"], COLOURS[row["change"]]),
                *(
                    " to ".join(preview.figure(row, f"{name}_{side}") for side in ("before", "after"))
                    for name in ("n_both", "confidence", "lift")
                ),
            )
        console.print(table, "")
    for is_new, side in ((True, after), (False, before)):
        if items := list(dict.fromkeys(_unsold(row) for row in preview.rows if row["is_new"] is is_new)):
            more = " and more" if len(items) > FIRST_ROWS or len(preview.rows) < preview.total else ""
            console.print(
                Text.assemble((f"Sold only in {side}: ", "cyan"), ", ".join(items[:FIRST_ROWS]), more)
            )
    stronger, weaker = preview.tallies["stronger"], preview.tallies["weaker"]
    n_range = preview.total - stronger - weaker
    cut = " within --top" if preview.total == context["top"] else ""
    line = f"{counted(preview.total, 'changed rule')}{cut}: {stronger:,} stronger, {weaker:,} weaker"
    console.print(line + (f", {n_range:,} with an item that one side doesn't sell." if n_range else "."))
    if any(is_mirrored for _, is_mirrored in shown):
        console.print("<-> stands for a rule and its reverse; the confidence is from left to right.")
    if len(shown) < len(changed) or len(preview.rows) < preview.total:
        console.print("See more with --top N, or all with --output FILE.")


def _without_mirrors(rows: Sequence[Row]) -> Iterator[tuple[Row, bool]]:
    """The more confident of a rule and its reverse, and whether both are among the rows."""
    mirrors: dict[frozenset[tuple[Any, ...]], list[Row]] = {}
    for row in rows:
        mirrors.setdefault(frozenset((tuple(row["antecedent"]), tuple(row["consequent"]))), []).append(row)
    for both in mirrors.values():
        yield min(both, key=lambda row: row["n_antecedent_before"] + row["n_antecedent_after"]), len(both) > 1


def _unsold(row: Row) -> str:
    side = "antecedent" if row["unsold_item"] in row["antecedent"] else "consequent"
    return harmless((row.get(f"{side}_label") or row[side])[row[side].index(row["unsold_item"])])
