"""The lift of every pair of the leading items."""

import math
from collections import Counter
from typing import Any

import altair as alt
import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform

from liftsql.engines.base import Row
from liftsql.wording import counted, harmless, number
from liftsql.write.report.style import AMBER, BLUE, INK, NAME_SIZE, TIPS, WIDE, chart_of, styled, wrapped

# In pixels.
CELL, PHONE_CELL, PHONE_NAME = 32, 23, 116
MOST_ON_A_PHONE = 10
SHADES = [AMBER, "#f3d9b4", "#fafbfc", "#c5dcf1", BLUE]


def heat_map(items: dict[object, str], pairs: list[Row], width: int) -> alt.LayerChart:
    """A phone has room for the first items only, and numbers its columns."""
    is_wide = width == WIDE
    names = dict(list(_names(items).items())[: None if is_wide else MOST_ON_A_PHONE])
    # The colours are as strong for half as for twice, and a pair that never meets is at the far end.
    reach = max([1.0, *(abs(math.log2(pair["lift"])) for pair in pairs if pair["lift"])])
    pairs = [pair for pair in pairs if pair["item"] in names and pair["other"] in names]
    paired = [item for item in names if any(pair["item"] == item for pair in pairs)]
    place = {item: place for place, item in enumerate(_alike_together(paired, pairs), 1)}
    numbered = {item: "\n".join(wrapped(f"{place[item]}. {names[item]}", PHONE_NAME, 2)) for item in place}
    rows, columns = (names, names) if is_wide else (numbered, place)
    cells = [
        {
            **_cell(pair, names, reach),
            "item": rows[pair["item"]],
            "other": columns[pair["other"]],
            "row": place[pair["item"]],
            "column": place[pair["other"]],
        }
        for pair in pairs
    ]
    labels: dict[str, Any] = {"title": None, "labelLimit": 230, "labelFontSize": NAME_SIZE, "labelColor": INK}
    slanted: dict[str, Any] = {"labelAngle": -45, "labelAlign": "left", "labelBaseline": "middle"}
    two_lines: dict[str, Any] = {"labelExpr": r"split(datum.label, '\n')", "labelOffset": -6}
    base = chart_of(sorted(cells, key=lambda cell: (cell["row"], cell["column"]))).encode(
        x=alt.X("other:N", sort=alt.EncodingSortField("column", op="min")).axis(
            orient="top", **labels | (slanted if is_wide else {"labelAngle": 0})
        ),
        y=alt.Y("item:N", sort=alt.EncodingSortField("row", op="min")).axis(
            **labels | ({} if is_wide else two_lines)
        ),
    )
    title = "Adjusted lift" if any(pair["is_adjusted"] for pair in pairs) else "Lift"
    layers = alt.layer(
        base.mark_rect(stroke="white", strokeWidth=1.5).encode(fill=_colour(title, reach), **TIPS),
        base.mark_text(fontSize=10.5, aria=False).encode(text="text:N", color=alt.Color("ink:N", scale=None)),
    )
    return styled(layers.properties(width=alt.Step(CELL if is_wide else PHONE_CELL), height=alt.Step(CELL)))


def _colour(title: str, reach: float) -> alt.Fill:
    step = math.ceil(reach / 2)
    return (
        alt.Fill("shade:Q", title=title)
        .scale(domain=[reach * half / 2 for half in range(-2, 3)], range=SHADES, interpolate="lab")
        .legend(
            orient="bottom",
            values=[times * step for times in range(-2, 3) if abs(times * step) <= reach],
            labelExpr="format(pow(2, datum.value), '.2~r')",
            gradientLength=200,
        )
    )


def _names(items: dict[object, str]) -> dict[object, str]:
    """Items that share a name get their ids too, or they would share a row."""
    uses = Counter(items.values())
    return {item: harmless(name if uses[name] == 1 else f"{name} ({item})") for item, name in items.items()}


def _alike_together(items: list[object], pairs: list[Row]) -> list[object]:
    """An order in which items that attract each other are neighbours, and so form blocks."""
    if len(items) < 3:
        return items
    distances = np.ones((len(items), len(items)))
    for pair in pairs:
        # Sums of doubles differ in their last digits between engines, which must not decide the order.
        distances[items.index(pair["item"]), items.index(pair["other"])] = round(1 / (1 + pair["lift"]), 9)
    tree = linkage(squareform(distances, checks=False), "average", optimal_ordering=True)
    return [items[leaf] for leaf in leaves_list(tree)]


def _cell(pair: Row, names: dict[object, str], reach: float) -> Row:
    lift = pair["lift"]
    shade = math.log2(lift) if lift else -reach
    return {
        "shade": round(shade, 4),
        "text": f"{lift:.1f}" if lift < 9.95 else f"{lift:.0f}",
        "ink": "white" if abs(shade) > 0.8 * reach else INK,
        "tip": f"{names[pair['item']]} and {names[pair['other']]}\n"
        f"Together in {counted(pair['n_both'], 'basket')}, where {pair['expected']:,.0f} would be expected."
        f" {'Adjusted lift' if pair['is_adjusted'] else 'Lift'} {number(lift)}.",
    }
