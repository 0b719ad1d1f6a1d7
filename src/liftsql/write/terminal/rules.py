"""A table of rules."""

from rich.console import Console
from rich.text import Text

from liftsql.formulas import DEFAULT_COLUMNS
from liftsql.wording import counted, item_names, segment_name
from liftsql.write.sentences import worded
from liftsql.write.terminal.preview import Preview, plain_table

HEADINGS = {"n_both": "baskets", "expected_confidence": "expected"}
NOTE_STYLES = {"misleading": "bold red", "reversed": "bold red", "may be chance": "dim", "lift near 1": "dim"}


def show(console: Console, preview: Preview) -> None:
    columns = ["n_both", *_shown_measures(preview)]
    table = plain_table()
    for heading in filter(None, [preview.segment_column, "antecedent", "consequent"]):
        table.add_column(heading, overflow="fold")
    for column in columns:
        table.add_column(HEADINGS.get(column, column).replace("_", " "), justify="right", overflow="fold")
    table.add_column("note", overflow="fold")
    for row in worded(preview.rows):
        table.add_row(
            *([segment_name(row["segment"])] if preview.segment_column else []),
            item_names(row, "antecedent"),
            item_names(row, "consequent"),
            *(preview.figure(row, column) for column in columns),
            Text(row["note"], NOTE_STYLES.get(row["note"], "yellow")),
        )
    console.print(table)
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
