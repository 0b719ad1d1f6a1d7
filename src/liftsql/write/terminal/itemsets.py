"""A table of itemsets."""

from rich.console import Console

from liftsql.wording import item_names, segment_name
from liftsql.write.terminal.preview import Preview, plain_table


def show(console: Console, preview: Preview) -> None:
    table = plain_table()
    for heading in filter(None, [preview.segment_column, "items"]):
        table.add_column(heading, overflow="fold")
    for heading in ("length", "baskets", "support"):
        table.add_column(heading, justify="right")
    for row in preview.rows:
        segment = [segment_name(row["segment"])] if preview.segment_column else []
        table.add_row(
            *segment,
            item_names(row, "items"),
            *(preview.figure(row, column) for column in ("length", "n", "support")),
        )
    console.print(table)
    console.print(preview.count_line())
