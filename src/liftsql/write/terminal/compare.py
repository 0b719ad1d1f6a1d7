"""The rules and items that changed, before beside after."""

from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from liftsql.contingency import ITEM_CHANGES
from liftsql.wording import counted, harmless, item_names
from liftsql.write.changes import unsold_name, without_mirrors
from liftsql.write.terminal.preview import FIRST_ROWS, Preview, plain_table

Row = dict[str, Any]
COLOURS = {"stronger": "green", "weaker": "red", "more common": "green", "less common": "red"}


def show(console: Console, preview: Preview) -> None:
    context, tallies = preview.result.context, preview.tallies
    before, after = harmless(context["before"]), harmless(context["after"])
    most = context["top"] or FIRST_ROWS
    rules = list(without_mirrors([row for row in preview.rows if row["change"] in ("stronger", "weaker")]))
    items = [row for row in preview.rows if row["change"] in ITEM_CHANGES]
    console.print(Text(f"From {before} to {after}", "bold"), end="\n\n")
    if rules:
        table = _table("rule", "baskets", "confidence", "lift")
        for row, is_mirrored in rules[:most]:
            arrow = "<->" if is_mirrored else "->"
            name = f"{item_names(row, 'antecedent')} {arrow} {item_names(row, 'consequent')}"
            table.add_row(name, *_cells(preview, row, "n_both", "confidence", "lift"))
        console.print(table, "")
    if items:
        table = _table("item", "baskets", "share of baskets")
        for row in items[:most]:
            table.add_row(item_names(row, "consequent"), *_cells(preview, row, "n_both", "confidence"))
        console.print(table, "")
    unsold = [row for row in preview.rows if row["unsold_item"] is not None]
    for empty, side in (("n_both_before", after), ("n_both_after", before)):
        if names := list(dict.fromkeys(unsold_name(row) for row in unsold if not row[empty])):
            more = " and more" if len(names) > FIRST_ROWS or len(preview.rows) < preview.total else ""
            console.print(
                Text.assemble((f"Sold only in {side}: ", "cyan"), ", ".join(names[:FIRST_ROWS]), more)
            )
    cut = " within --top" if preview.total == context["top"] else ""
    for noun, kinds in (("rule", ("stronger", "weaker", "range")), ("item", ITEM_CHANGES)):
        counts = {kind: tallies[kind.replace(" ", "_")] for kind in kinds}
        parts = (
            f"{n:,} {'with an item that one side lacks' if kind == 'range' else kind}"
            for kind, n in counts.items()
            if n
        )
        total = sum(counts.values())
        console.print(
            f"{counted(total, f'changed {noun}')}{cut}: {', '.join(parts)}."
            if total
            else f"No changed {noun}{cut}."
        )
    if any(is_mirrored for _, is_mirrored in rules[:most]):
        console.print("<-> stands for a rule and its reverse; the confidence is from left to right.")
    if max(len(rules), len(items)) > most or len(preview.rows) < preview.total:
        console.print("See more with --top N, or all with --output FILE.")


def _table(noun: str, *figures: str) -> Table:
    table = plain_table()
    table.add_column(noun, overflow="fold")
    table.add_column("change", no_wrap=True)
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _cells(preview: Preview, row: Row, *names: str) -> Iterator[Text | str]:
    yield Text(row["change"], COLOURS[row["change"]])
    for name in names:
        yield " to ".join(preview.figure(row, f"{name}_{side}") for side in ("before", "after"))
