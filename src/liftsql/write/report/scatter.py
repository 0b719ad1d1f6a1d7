"""Each rule's confidence against the confidence that chance would give it."""

import math
from typing import Any

import altair as alt

from liftsql.engines.base import Row
from liftsql.write.report.digest import Digest
from liftsql.write.report.style import (
    BLUE,
    GREY,
    MUTED,
    PALE_BLUE,
    RED,
    TIPS,
    WIDTH,
    chart_of,
    styled,
    title_of,
)

PLOT_WIDTH, HEIGHT = WIDTH - 110, 400
# Each kind's colour, shape and size. Shape too, so that none depends on colour alone.
KINDS = {
    "Finding": (BLUE, "circle", 90),
    "Other rule that holds": (PALE_BLUE, "circle", 36),
    "Weak, or may be chance": (GREY, "square", 26),
    "Misleading": (RED, "triangle-down", 110),
}


def scatter(digest: Digest) -> alt.LayerChart:
    points = [_point(rule, digest.is_segmented) for rule in digest.plotted if rule["confidence"] is not None]
    expected = [point["x"] for point in points]
    # Tall enough for the line of chance to pass every rule.
    spans = {"x": _span(expected), "y": _span(expected + [point["y"] for point in points])}
    titles = {
        "x": "Expected confidence: how often the item is in any basket",
        "y": "Confidence",
    }
    at: dict[str, Any] = {
        axis: channel(f"{axis}:Q", title=titles[axis])
        .scale(domain=spans[axis], nice=False)
        .axis(format=".1~%", tickCount=8)
        for axis, channel in (("x", alt.X), ("y", alt.Y))
    }
    kinds = [kind for kind in KINDS if any(point["kind"] == kind for point in points)]
    legend = alt.Legend(title=None, orient="top", columnPadding=24, symbolOpacity=1)
    looks: dict[str, Any] = {
        name: channel("kind:N", legend=legend).scale(
            type="ordinal", domain=kinds, range=[KINDS[kind][look] for kind in kinds]
        )
        for look, (name, channel) in enumerate(
            {"fill": alt.Fill, "shape": alt.Shape, "size": alt.Size}.items()
        )
    }
    dots = chart_of(points).mark_point(stroke="white", strokeWidth=0.5, opacity=0.85)
    start, end = spans["x"]
    diagonal = chart_of([{"x": start, "y": start}, {"x": end, "y": end}]).encode(**at)
    caption = chart_of([{"x": end, "y": end}]).encode(**at)
    layers = alt.layer(
        diagonal.mark_line(color=MUTED, strokeDash=[5, 4], strokeWidth=1, aria=False),
        caption.mark_text(text="Chance", align="left", dx=5, color=MUTED, fontSize=12, aria=False),
        dots.encode(**at, **looks, **TIPS),
        chart_of(_spaced([point for point in points if point["number"]], spans))
        .mark_text(align="left", dx=7, color=BLUE, fontSize=11, fontWeight="bold", aria=False)
        .encode(**at, text="number:N"),
    )
    return styled(layers.properties(width=PLOT_WIDTH, height=HEIGHT))


def _point(rule: Row, segmented: bool) -> Row:
    finding, holds, weak, misleading = KINDS
    kind = finding if rule["number"] else holds if rule["is_finding"] else weak
    shares = f"{rule['percent']} against an expected {rule['expected_percent']}"
    return {
        "x": round(rule["expected_confidence"], 6),
        "y": round(rule["confidence"], 6),
        "number": None if segmented else rule["number"],
        "kind": misleading if rule["is_misleading"] else kind,
        "tip": f"{title_of(rule, segmented)}\nConfidence {shares}."
        + (rule["note"] and f" Note: {rule['note']}."),
    }


def _spaced(points: list[Row], spans: dict[str, list[float]]) -> list[Row]:
    """The points whose numbers fit. Where two would overlap, the stronger finding has its way."""
    across, up = (
        pixels / (spans[axis][1] - spans[axis][0]) for axis, pixels in (("x", PLOT_WIDTH), ("y", HEIGHT))
    )
    kept: list[Row] = []
    for point in sorted(points, key=lambda point: point["number"]):
        if all(
            abs(point["x"] - other["x"]) * across > 26 or abs(point["y"] - other["y"]) * up > 11
            for other in kept
        ):
            kept.append(point)
    return kept


def _span(shares: list[float]) -> list[float]:
    """From zero, unless all the shares are high, to a little past the largest."""
    low, high = min(shares, default=0), max(shares, default=1)
    return [math.floor(low * 20 - 0.2) / 20 if low > 0.8 else 0, min(1, high * 1.08) or 1]
