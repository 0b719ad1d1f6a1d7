"""The findings as a network of items."""

import math
import textwrap
from dataclasses import dataclass
from typing import Any

import altair as alt

from liftsql.engines.base import Row
from liftsql.wording import harmless
from liftsql.write.report.digest import MOST_FINDINGS, Digest
from liftsql.write.report.layout import ROOM, clearest, place_nodes
from liftsql.write.report.style import AMBER, BLUE, INK, PALE_BLUE, TIPS, WIDTH, chart_of, styled, title_of
from liftsql.write.sentences import account

# In pixels. A gap is from an item's centre.
ARROW_GAP, NAME_GAP, LINE_HEIGHT, CHARACTER_WIDTH = 16, 13, 13, 7
# More findings of three items and up than this make a tangle.
MOST_JOINTS = 8


@dataclass(frozen=True)
class _Joint:
    """The node in which the items of a finding meet, if it has more than two."""

    place: int


def network(digest: Digest) -> alt.LayerChart:
    findings = _drawn(digest)
    names: dict[object, str] = {}
    for finding in findings:
        names.update(
            zip(_items(finding), finding["antecedent_label"] + finding["consequent_label"], strict=True)
        )
    at = _positions(findings, list(names))
    lines, arrows, badges, taken = [], [], [], list(at.values())
    for finding in findings:
        tip = f"{title_of(finding, digest.is_segmented)}\n{account(finding, digest.is_discovered)}"
        ends = [at[item] for item in _items(finding)]
        x, y = at.get(_Joint(finding["place"])) or _free_spot_between(ends[0], ends[1], taken)
        taken.append([x, y])
        lines += [
            {"x": x, "y": y, "x2": x2, "y2": y2, "weight": finding["strength"], "tip": tip} for x2, y2 in ends
        ]
        badges.append({"x": x, "y": y, "text": "" if digest.is_segmented else finding["number"], "tip": tip})
        arrows += [_arrow(x, y, *at[item]) for item in finding["consequent"] if finding["excess"] > 0]
    nodes = [_node(at[item], harmless(name), lines) for item, name in names.items()]
    height = max((node["y"] for node in nodes), default=0) + ROOM[1] / 2 + 10
    return styled(_layers(lines, arrows, badges, nodes).properties(width=WIDTH, height=round(height)))


def _drawn(digest: Digest) -> list[Row]:
    """The strongest findings, each itemset once though several segments may have it."""
    best: dict[frozenset[object], Row] = {}
    for finding in sorted(digest.findings, key=lambda row: (-row["strength"], row["place"])):
        best.setdefault(frozenset(_items(finding)), finding)
    drawn = list(best.values())[:MOST_FINDINGS]
    surplus = [finding for finding in drawn if finding["length"] > 2][MOST_JOINTS:]
    return [finding for finding in drawn if finding not in surplus]


def _items(finding: Row) -> list[object]:
    return [*finding["antecedent"], *finding["consequent"]]


def _positions(findings: list[Row], items: list[object]) -> dict[object, list[float]]:
    nodes, links = list(items), []
    for finding in findings:
        ends = [nodes.index(item) for item in _items(finding)]
        if len(ends) == 2:
            links.append((ends[0], ends[1], 1.0))
        else:
            links += [(len(nodes), end, 0.7) for end in ends]
            nodes.append(_Joint(finding["place"]))
    points = place_nodes(len(nodes), links, WIDTH).round(1).tolist() if nodes else []
    return dict(zip(nodes, points, strict=True))


def _arrow(x: float, y: float, to_x: float, to_y: float) -> Row:
    heading = math.atan2(to_y - y, to_x - x)
    return {
        "x": round(to_x - ARROW_GAP * math.cos(heading), 1),
        "y": round(to_y - ARROW_GAP * math.sin(heading), 1),
        "angle": round(math.degrees(heading) + 90) % 360,
    }


def _free_spot_between(one: list[float], other: list[float], taken: list[list[float]]) -> list[float]:
    spots = [
        [round(start + share * (end - start), 1) for start, end in zip(one, other, strict=True)]
        for share in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26)
    ]
    return spots[clearest(spots, taken, enough=30)]


def _node(centre: list[float], name: str, lines: list[Row]) -> Row:
    """An item, with its name on the side that its lines leave free."""
    x, y = centre
    text = textwrap.wrap(name, width=20, max_lines=3, placeholder="…") or [""]
    headings = [
        math.atan2(line["y"] - y, line["x"] - x) for line in lines if (line["x2"], line["y2"]) == (x, y)
    ]
    half_width, half_height = max(map(len, text)) * CHARACTER_WIDTH / 2, len(text) * LINE_HEIGHT / 2
    sides = [
        (across, down)
        for across, down in ((0, 1), (0, -1), (1, 0), (-1, 0))
        if half_width < x + across * (half_width + NAME_GAP) < WIDTH - half_width or not across
    ]
    leaving = [(math.cos(heading), math.sin(heading)) for heading in headings]
    across, down = sides[clearest(sides, leaving, enough=1.2)]
    return {
        "x": x,
        "y": y,
        "name_x": x + across * NAME_GAP,
        # The middle of the first line.
        "name_y": y + down * (NAME_GAP + half_height) - half_height + LINE_HEIGHT / 2,
        "align": {-1: "right", 0: "center", 1: "left"}[across],
        "text": text,
        "tip": name,
    }


def _layers(lines: list[Row], arrows: list[Row], badges: list[Row], nodes: list[Row]) -> Any:
    at: dict[str, Any] = {"x": alt.X("x:Q", scale=None, axis=None), "y": alt.Y("y:Q", scale=None, axis=None)}
    name: dict[str, Any] = {
        "align": alt.ExprRef("datum.align"),
        "fontSize": 11.5,
        "lineHeight": LINE_HEIGHT,
        "aria": False,
    }
    width = alt.StrokeWidth("weight:Q", scale=alt.Scale(range=[1, 6], zero=True), legend=None)
    colour, line_colour = (BLUE, PALE_BLUE) if arrows else (AMBER, "#e8c08a")
    names = chart_of(nodes).encode(
        x=alt.X("name_x:Q", scale=None), y=alt.Y("name_y:Q", scale=None), text="text:N"
    )
    return alt.layer(
        chart_of(lines)
        .mark_rule(color=line_colour)
        .encode(**at, x2="x2", y2="y2", strokeWidth=width, **TIPS),
        chart_of(arrows)
        .mark_point(shape="triangle", filled=True, size=170, color=colour, opacity=1, aria=False)
        .encode(**at, angle=alt.Angle("angle:Q", scale=None)),
        names.mark_text(**name, stroke="white", strokeWidth=4, strokeJoin="round"),
        names.mark_text(**name, color=INK),
        chart_of(badges)
        .mark_point(fill="white", stroke=colour, strokeWidth=1, opacity=1)
        .encode(**at, **TIPS, size=alt.when("datum.text").then(alt.value(330)).otherwise(alt.value(50))),
        chart_of(badges).mark_text(fontSize=10, color=colour, dy=0.5, aria=False).encode(**at, text="text:N"),
        chart_of(nodes).mark_circle(size=260, color=INK, opacity=1).encode(**at, **TIPS),
    )
