"""A table of rules."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from liftsql.formulas import DEFAULT_COLUMNS
from liftsql.wording import counted, item_names, segment_name
from liftsql.write.sentences import worded
from liftsql.write.terminal.preview import Preview, plain_table

HEADINGS = {"n_both": "baskets", "expected_confidence": "expected"}
NOTE_STYLES = {"misleading": "bold red", "reversed": "bold red", "may be chance": "dim", "lift near 1": "dim"}
# Names wrap rather than push figures off the screen.
NAME_WIDTH, GAP = 18, 2

Column = tuple[str, list[str]]


def show(console: Console, preview: Preview) -> None:
    rows = worded(preview.rows)
    names = [(side, [item_names(row, side) for row in rows]) for side in ("antecedent", "consequent")]
    if preview.segment_column:
        names.insert(0, (preview.segment_column, [segment_name(row["segment"]) for row in rows]))
    figures = [
        (HEADINGS.get(column, column).replace("_", " "), [preview.figure(row, column) for row in rows])
        for column in ["n_both", *_shown_measures(preview)]
    ]
    notes = [Text(row["note"], NOTE_STYLES.get(row["note"], "yellow")) for row in rows]
    widths = [*(_width(*column) for column in names), _width("note", notes)]
    room = console.width - sum(min(width, NAME_WIDTH) for width in widths)
    for place, some in enumerate(_fitting(figures, room)):
        table = plain_table()
        for heading, _ in names:
            table.add_column(heading, overflow="fold")
        for heading, cells in some:
            table.add_column(heading, justify="right", overflow="fold", width=_width(heading, cells) - GAP)
        last = [notes] if place == 0 and any(notes) else []
        if last:
            table.add_column("note", overflow="fold")
        for cells_of_row in zip(*(cells for _, cells in names + some), *last, strict=True):
            table.add_row(*cells_of_row)
        console.print(*["\n"] * bool(place), table, end="")
    console.print(preview.count_line())
    if n_misleading := preview.tallies["n_misleading"]:
        console.print(
            f"Misleading: {counted(n_misleading, 'rule')} with a confidence of 50% or more, where the"
            " antecedent makes the consequent less likely."
            + (
                " --sort lift:asc --min-confidence 0.5 shows them first."
                if len(preview.rows) < preview.total
                else ""
            )
        )


def _width(heading: str, cells: Sequence[str | Text]) -> int:
    return GAP + max(cell_len(str(text)) for text in [*heading.split(), *cells])


def _fitting(figures: list[Column], room: int) -> list[list[Column]]:
    """The columns in groups that each fit the screen, so that no number is broken across lines."""
    groups: list[list[Column]] = [[]]
    for column in figures:
        if groups[-1] and sum(_width(*each) for each in [*groups[-1], column]) > room:
            groups.append([])
        groups[-1].append(column)
    return groups


def _shown_measures(preview: Preview) -> list[str]:
    """The default columns are too many for a screen; any that the user chose are shown."""
    measures, sort = preview.result.context["measures"], preview.result.context["sort"]
    if tuple(measures[: len(DEFAULT_COLUMNS)]) == DEFAULT_COLUMNS:
        added = measures[len(DEFAULT_COLUMNS) :]
        measures = ["confidence", "expected_confidence", "lift", *(added if len(added) < 10 else ())]
    return [
        name
        for name in dict.fromkeys([*measures, *sort])
        if name not in ("antecedent", "consequent", "n_both")
    ]
