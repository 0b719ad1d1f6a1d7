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
from liftsql.write.report.style import AMBER, BLUE, INK, TIPS, chart_of, styled

CELL = 32
SHADES = [AMBER, "#f3d9b4", "#fafbfc", "#c5dcf1", BLUE]
# A lift says little where both the baskets seen and those expected are fewer than this.
FEWEST_BASKETS = 5


def heat_map(items: dict[object, str], pairs: list[Row]) -> alt.LayerChart:
    telling, names = telling_pairs(pairs), _names(items)
    place = {item: place for place, item in enumerate(_alike_together(list(items), telling))}
    # The colours are as strong for half as for twice, and a pair that never meets is at the far end.
    reach = max([1.0, *(abs(math.log2(pair["lift"])) for pair in telling if pair["lift"])])
    cells = sorted((_cell(pair, names, place, reach) for pair in telling), key=lambda cell: cell["order"])
    at: dict[str, Any] = {
        "x": alt.X("other:N", sort=alt.EncodingSortField("column", op="min")).axis(
            orient="top", labelAngle=-45, labelAlign="left", labelBaseline="middle", **_axis()
        ),
        "y": alt.Y("item:N", sort=alt.EncodingSortField("row", op="min")).axis(**_axis()),
    }
    steps = range(-math.floor(reach), math.floor(reach) + 1, math.ceil(reach / 4))
    colour = (
        alt.Fill("shade:Q", title="Lift")
        .scale(domain=[reach * half / 2 for half in range(-2, 3)], range=SHADES, interpolate="lab")
        .legend(
            values=list(steps),
            labelExpr="format(pow(2, datum.value), '.2~r')",
            gradientLength=CELL * min(len(items), 5),
        )
    )
    base = chart_of(cells).encode(**at)
    layers = alt.layer(
        base.mark_rect(stroke="white", strokeWidth=1.5).encode(fill=colour, **TIPS),
        base.mark_text(fontSize=10.5, aria=False).encode(text="text:N", color=alt.Color("ink:N", scale=None)),
    )
    return styled(layers.properties(width=alt.Step(CELL), height=alt.Step(CELL)))


def telling_pairs(pairs: list[Row]) -> list[Row]:
    return [pair for pair in pairs if max(pair["n_both"], pair["chance_both"]) >= FEWEST_BASKETS]


def _axis() -> dict[str, Any]:
    return {"title": None, "labelLimit": 230, "labelFontSize": 11, "labelColor": INK}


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
        distances[items.index(pair["item"]), items.index(pair["other"])] = 1 / (1 + pair["lift"])
    tree = linkage(squareform(distances, checks=False), "average", optimal_ordering=True)
    return [items[leaf] for leaf in leaves_list(tree)]


def _cell(pair: Row, names: dict[object, str], place: dict[object, int], reach: float) -> Row:
    lift, item, other = pair["lift"], names[pair["item"]], names[pair["other"]]
    shade = math.log2(lift) if lift else -reach
    row, column = place[pair["item"]], place[pair["other"]]
    return {
        "item": item,
        "other": other,
        "row": row,
        "column": column,
        "order": row * len(place) + column,
        "shade": round(shade, 4),
        "text": f"{lift:.1f}" if lift < 9.95 else f"{lift:.0f}",
        "ink": "white" if abs(shade) > 0.8 * reach else INK,
        "tip": f"{item} and {other}\nTogether in {counted(pair['n_both'], 'basket')}, where chance would give"
        f" {pair['chance_both']:,.0f}. Lift {number(lift)}.",
    }
