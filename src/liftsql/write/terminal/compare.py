"""The rules and items that changed, before beside after."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from liftsql.contingency import ITEM_CHANGES
from liftsql.wording import counted, harmless, item_names
from liftsql.write.terminal.preview import FIRST_ROWS, Preview, plain_table

Row = dict[str, Any]
COLOURS = {"stronger": "green", "weaker": "red", "more common": "green", "less common": "red"}


def show(console: Console, preview: Preview) -> None:
    context, tallies = preview.result.context, preview.tallies
    before, after = harmless(context["before"]), harmless(context["after"])
    most = context["top"] or FIRST_ROWS
    rules = list(_without_mirrors([row for row in preview.rows if row["change"] in ("stronger", "weaker")]))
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
        if names := list(dict.fromkeys(_unsold(row) for row in unsold if not row[empty])):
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
