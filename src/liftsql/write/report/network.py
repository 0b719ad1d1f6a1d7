"""The findings as a network of items."""

import math
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

import altair as alt

from liftsql.engines.base import Row
from liftsql.wording import harmless
from liftsql.write.report.digest import MOST_FINDINGS, Digest
from liftsql.write.report.layout import clearest, place_nodes, room_in
from liftsql.write.report.style import (
    AMBER,
    BLUE,
    INK,
    NAME_SIZE,
    PALE_BLUE,
    TIPS,
    chart_of,
    styled,
    text_width,
    title_of,
    wrapped,
)
from liftsql.write.sentences import account

# In pixels. A gap is from an item's centre.
ARROW_GAP, NAME_GAP, LINE_HEIGHT = 15, 14, 13
# More findings of three items and up than this make a tangle.
MOST_JOINTS = 8
Spot = list[float]


@dataclass(frozen=True)
class _Joint:
    """The node in which the items of a finding meet, if it has more than two."""

    place: int


def network(digest: Digest, width: int) -> alt.LayerChart:
    findings, room = drawn_findings(digest), room_in(width)
    names: dict[object, str] = {}
    for finding in findings:
        names.update(
            zip(_items(finding), finding["antecedent_label"] + finding["consequent_label"], strict=True)
        )
    at = _positions(findings, list(names), width)
    nodes = [
        _node(at[item], harmless(name), room[0] - 8, [at[node] for node in _neighbours(item, findings)])
        for item, name in names.items()
    ]
    lines, arrows, badges = [], [], []
    taken = [*at.values(), *(spot for node in nodes for spot in _spots_under(node))]
    for finding in findings:
        tip = f"{title_of(finding, digest.is_segmented)}\n{account(finding, digest.is_discovered)}"
        ends = [at[item] for item in _items(finding)]
        x, y = at.get(_Joint(finding["place"])) or _free_spot_between(ends[0], ends[1], taken)
        taken.append([x, y])
        lines += [
            {"x": x, "y": y, "x2": x2, "y2": y2, "weight": finding["strength"], "tip": tip} for x2, y2 in ends
        ]
        badges.append({"x": x, "y": y, "text": finding["badge"], "tip": tip})
        arrows += [_arrow(x, y, *at[item]) for item in finding["consequent"] if finding["excess"] > 0]
    height = max((y for _, y in at.values()), default=0) + room[1] / 2
    layers = _layers(lines, arrows, badges, nodes)
    return styled(layers.properties(width=width, height=round(height), padding=0))


def drawn_findings(digest: Digest) -> list[Row]:
    """The strongest findings, each itemset once. In segments, whose numbers repeat, they get letters."""
    best: dict[frozenset[object], Row] = {}
    for finding in sorted(digest.findings, key=lambda row: (-row["strength"], row["place"])):
        best.setdefault(frozenset(_items(finding)), finding)
    drawn = list(best.values())[:MOST_FINDINGS]
    surplus = [finding for finding in drawn if finding["length"] > 2][MOST_JOINTS:]
    return [
        {**finding, "badge": letter if digest.is_segmented else finding["number"]}
        for letter, finding in zip(
            ascii_uppercase, (each for each in drawn if each not in surplus), strict=False
        )
    ]


def _neighbours(item: object, findings: list[Row]) -> list[object]:
    """The nodes that an item's lines lead to."""
    return [
        _Joint(finding["place"]) if finding["length"] > 2 else other
        for finding in findings
        if item in _items(finding)
        for other in _items(finding)
        if other != item
    ]


def _items(finding: Row) -> list[object]:
    return [*finding["antecedent"], *finding["consequent"]]


def _positions(findings: list[Row], items: list[object], width: int) -> dict[object, Spot]:
    nodes, links = list(items), []
    for finding in findings:
        ends = [nodes.index(item) for item in _items(finding)]
        if len(ends) == 2:
            links.append((ends[0], ends[1], 1.0))
        else:
            links += [(len(nodes), end, 0.7) for end in ends]
            nodes.append(_Joint(finding["place"]))
    points = place_nodes(len(nodes), links, width).round(1).tolist() if nodes else []
    return dict(zip(nodes, points, strict=True))


def _arrow(x: float, y: float, to_x: float, to_y: float) -> Row:
    heading = math.atan2(to_y - y, to_x - x)
    return {
        "x": round(to_x - ARROW_GAP * math.cos(heading), 1),
        "y": round(to_y - ARROW_GAP * math.sin(heading), 1),
        "angle": round(math.degrees(heading) + 90) % 360,
    }


def _free_spot_between(one: Spot, other: Spot, taken: list[Spot]) -> Spot:
    spots = [
        [round(start + share * (end - start), 1) for start, end in zip(one, other, strict=True)]
        for share in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26)
    ]
    return spots[clearest(spots, taken, enough=24)]


def _node(centre: Spot, name: str, pixels: float, neighbours: list[Spot]) -> Row:
    """An item with its name below it, or above if its lines leave more room there."""
    x, y = centre
    text = wrapped(name, pixels, most_lines=3)
    headings = [math.atan2(to_y - y, to_x - x) for to_x, to_y in neighbours]
    leaving = [(math.cos(heading), math.sin(heading)) for heading in headings]
    is_above = clearest([(0, 1), (0, -1)], leaving, enough=1.2)
    top = y - NAME_GAP - len(text) * LINE_HEIGHT if is_above else y + NAME_GAP
    return {"x": x, "y": y, "first_line": top + LINE_HEIGHT / 2, "text": text, "tip": name}


def _spots_under(node: Row) -> list[Spot]:
    """Points along each line of a name, for the badges to keep away from."""
    return [
        [node["x"] + share * text_width(line), node["first_line"] + number * LINE_HEIGHT]
        for number, line in enumerate(node["text"])
        for share in (-0.4, -0.2, 0, 0.2, 0.4)
    ]


def _layers(lines: list[Row], arrows: list[Row], badges: list[Row], nodes: list[Row]) -> Any:
    at: dict[str, Any] = {"x": alt.X("x:Q", scale=None, axis=None), "y": alt.Y("y:Q", scale=None, axis=None)}
    name: dict[str, Any] = {"fontSize": NAME_SIZE, "lineHeight": LINE_HEIGHT, "aria": False}
    width = alt.StrokeWidth("weight:Q", scale=alt.Scale(range=[1, 6], zero=True), legend=None)
    colour, line_colour = (BLUE, PALE_BLUE) if arrows else (AMBER, "#e8c08a")
    names = chart_of(nodes).encode(x=at["x"], y=alt.Y("first_line:Q", scale=None), text="text:N")
    return alt.layer(
        chart_of(lines)
        .mark_rule(color=line_colour)
        .encode(**at, x2="x2", y2="y2", strokeWidth=width, **TIPS),
        names.mark_text(**name, stroke="white", strokeWidth=4, strokeJoin="round"),
        names.mark_text(**name, color=INK),
        chart_of(arrows)
        .mark_point(shape="triangle", filled=True, size=170, color=colour, opacity=1, aria=False)
        .encode(**at, angle=alt.Angle("angle:Q", scale=None)),
        chart_of(badges)
        .mark_point(fill="white", stroke=colour, strokeWidth=1, opacity=1, size=330)
        .encode(**at, **TIPS),
        chart_of(badges).mark_text(fontSize=10, color=colour, dy=0.5, aria=False).encode(**at, text="text:N"),
        chart_of(nodes).mark_circle(size=260, color=INK, opacity=1).encode(**at, **TIPS),
    )
