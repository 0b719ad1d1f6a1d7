"""The catalogue of measures."""

from rich.console import Console

from liftsql.write.terminal.preview import Preview, plain_table


def show(console: Console, preview: Preview) -> None:
    table = plain_table()
    table.add_column("measure", no_wrap=True)
    for heading, ratio in (("definition", 4), ("range", 1), ("if independent", 1)):
        table.add_column(heading, ratio=ratio, overflow="fold")
    table.expand = True
    for row in preview.rows:
        name = row["name"] + (" *" if row["is_default"] else "")
        table.add_row(name, row["definition"], row["range"], row["independence"])
    console.print(table)
    console.print("* is a default column. Choose others with --measures, and order by any with --sort.")
