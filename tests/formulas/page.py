"""Read and refresh docs/measures.md. `python -m tests.formulas.page` rewrites its table of measures."""

import re
from pathlib import Path

from liftsql.formulas import describe, measure_names

PAGE = Path(__file__).resolve().parents[2] / "docs" / "measures.md"
HEAD = "| Measure | Definition | Range | Independence | Reference |\n|---|---|---|---|---|\n"


def refreshed():
    """The page, with its table of measures rebuilt from the files' headers."""
    rows = "".join(
        f"| `{m.name}` | {m.definition} | {m.range} | {m.independence} | {m.reference} |\n"
        for m in map(describe, measure_names())
    )
    before, after = PAGE.read_text(encoding="utf-8").split(HEAD)
    return before + HEAD + rows + re.sub(r"\A(\|.*\n)*", "", after)


def arules_names():
    """arules' name -> ours, as the page tells its readers."""
    section = PAGE.read_text(encoding="utf-8").split("## Names in arules")[1].split("\n## ")[0]
    same = re.findall(r"`(\w+)`", section.split("The same name:")[1].split("\n\n")[0])
    return dict(zip(same, same, strict=True)) | dict(re.findall(r"\| `([\w.]+)` \| `(\w+)` ", section))


if __name__ == "__main__":
    PAGE.write_text(refreshed(), encoding="utf-8")
