"""Each rule's confidence against the confidence that chance would give it."""

import math
from typing import Any

import altair as alt

from liftsql.engines.base import Row
from liftsql.wording import segment_name
from liftsql.write.report.digest import Digest
from liftsql.write.report.style import (
    BLUE,
    GREY,
    INK,
    MUTED,
    PALE_BLUE,
    RED,
    TIPS,
    WIDE,
    chart_of,
    styled,
    title_of,
)

# In pixels: what the upright axis takes, and the gap between two panels.
AXIS, GAP = 78, 22
# Each kind's colour, shape and size. Shape too, so that none depends on colour alone.
KINDS = {
    "Finding": (BLUE, "circle", 90),
    "Other rule that holds": (PALE_BLUE, "circle", 36),
    "Weak, or may be chance": (GREY, "square", 26),
    "Misleading": (RED, "triangle-down", 110),
}


def scatter(digest: Digest, width: int) -> alt.LayerChart:
    """With segments, a panel for each."""
    points = [_point(rule, digest.is_segmented) for rule in digest.plotted if rule["confidence"] is not None]
    segments = list(dict.fromkeys(point["segment"] for point in sorted(points, key=lambda p: p["panel"])))
    across = max(1, min(len(segments), 4 if width == WIDE else 2))
    panel_width = (width - AXIS + GAP) // across - GAP
    size = {"x": panel_width, "y": min(400, round(panel_width * (0.8 if width == WIDE else 1.1)))}
    expected = [point["x"] for point in points]
    # Tall enough for the line of chance to pass every rule.
    spans = {"x": _span(expected), "y": _span(expected + [point["y"] for point in points])}
    _drop_crowded_numbers(points, {axis: size[axis] / (high - low) for axis, (low, high) in spans.items()})
    low, high = spans["x"]
    diagonal = [
        {"segment": segment, "x": share, "y": share, "caption": caption}
        for segment in segments
        for share, caption in ((low, ""), ((low + high) / 2, "Chance"), (high, ""))
    ]
    at: dict[str, Any] = {
        axis: channel(f"{axis}:Q", title=title)
        .scale(domain=spans[axis], nice=False)
        .axis(format=".1~%", tickCount=min(8, size[axis] // 50))
        for axis, channel, title in (("x", alt.X, "Base rate"), ("y", alt.Y, "Confidence"))
    }
    base = chart_of(points + diagonal).encode(**at)
    line, dots = base.transform_filter("!datum.kind"), base.transform_filter("datum.kind")
    layers = alt.layer(
        line.mark_line(color=MUTED, strokeDash=[5, 4], strokeWidth=1, aria=False),
        line.mark_text(align="right", dy=-8, color=MUTED, fontSize=11, aria=False).encode(text="caption:N"),
        dots.mark_point(stroke="white", strokeWidth=0.5, opacity=0.85).encode(
            **_looks(points, width), **TIPS
        ),
        dots.transform_filter("datum.number")
        .mark_text(align="left", dx=7, color=BLUE, fontSize=11, fontWeight="bold", aria=False)
        .encode(text="number:N"),
    ).properties(width=size["x"], height=size["y"])
    if not digest.is_segmented:
        return styled(layers)
    header = alt.Header(labelFontSize=12, labelFontWeight="bold", labelColor=INK, labelLimit=panel_width)
    panels = alt.Facet("segment:N", title=None, header=header, sort=alt.EncodingSortField("panel", op="min"))
    return styled(layers.facet(panels, columns=across, spacing=GAP))


def _looks(points: list[Row], width: int) -> dict[str, Any]:
    kinds = [kind for kind in KINDS if any(point["kind"] == kind for point in points)]
    legend = alt.Legend(
        title=None, orient="top", columns=4 if width == WIDE else 2, columnPadding=14, symbolOpacity=1
    )
    channels = {"fill": alt.Fill, "shape": alt.Shape, "size": alt.Size}
    return {
        name: channel("kind:N", legend=legend).scale(
            type="ordinal", domain=kinds, range=[KINDS[kind][look] for kind in kinds]
        )
        for look, (name, channel) in enumerate(channels.items())
    }


def _point(rule: Row, segmented: bool) -> Row:
    finding, holds, weak, misleading = KINDS
    kind = finding if rule["number"] else holds if rule["is_finding"] else weak
    shares = f"{rule['percent']} against a base rate of {rule['expected_percent']}"
    return {
        "segment": segment_name(rule["segment"]),
        "panel": rule["panel"],
        "x": round(rule["expected_confidence"], 6),
        "y": round(rule["confidence"], 6),
        "number": rule["number"],
        "kind": misleading if rule["is_misleading"] else kind,
        "tip": f"{title_of(rule, segmented)}\nConfidence {shares}."
        + (rule["note"] and f" Note: {rule['note']}."),
    }


def _drop_crowded_numbers(points: list[Row], scale: dict[str, float]) -> None:
    """Where two numbers would overlap, the stronger finding keeps its own."""
    kept: list[Row] = []
    for point in sorted((point for point in points if point["number"]), key=lambda point: point["number"]):
        if any(
            other["panel"] == point["panel"]
            and abs(point["x"] - other["x"]) * scale["x"] <= 26
            and abs(point["y"] - other["y"]) * scale["y"] <= 11
            for other in kept
        ):
            point["number"] = None
        else:
            kept.append(point)


def _span(shares: list[float]) -> list[float]:
    """From zero, unless all the shares are high, to a little past the largest."""
    low, high = min(shares, default=0), max(shares, default=1)
    return [math.floor(low * 20 - 0.2) / 20 if low > 0.8 else 0, min(1, high * 1.08) or 1]
