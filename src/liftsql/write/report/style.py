"""What the charts have in common: their look, and the words on their marks."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt

from liftsql.wording import item_names, segment_name

WIDTH = 960
INK, MUTED, FAINT = "#1c2733", "#5d6b7a", "#e3e8ee"
BLUE, PALE_BLUE, GREY, RED, AMBER = "#1f64a8", "#8db8de", "#b3bcc6", "#c8372d", "#b96a0a"
# Every mark's text is data in the field `tip`, which a page reads as the mark's ARIA label.
TIPS: dict[str, Any] = {"tooltip": alt.Tooltip("tip:N"), "description": alt.Description("tip:N")}


def chart_of(rows: Sequence[Mapping[str, object]]) -> alt.Chart:
    text = json.dumps(list(rows))
    if "<" not in text:
        return alt.Chart(alt.InlineData(values=list(rows)))
    # Altair pastes data into a notebook's script as it is, where a name such as </script> would be markup.
    return alt.Chart(alt.InlineData(values=text.replace("<", r"\u003c"), format={"type": "json"}))


def styled(chart: Any) -> alt.LayerChart:
    done: alt.LayerChart = (
        chart.configure(font="Helvetica, Arial, sans-serif", background="white")
        .configure_view(stroke=None)
        .configure_axis(
            labelColor=MUTED,
            labelFontSize=12,
            titleColor=INK,
            titleFontSize=13,
            titlePadding=12,
            gridColor=FAINT,
            domain=False,
            ticks=False,
            labelPadding=6,
        )
        .configure_legend(labelColor=INK, labelFontSize=12, titleColor=INK, titleFontSize=12)
    )
    return done


def title_of(rule: Mapping[str, Any], segmented: bool = False) -> str:
    """`bread → butter`, after its segment if there are such."""
    link = "or" if rule["is_finding"] and rule["excess"] < 0 else "→"
    title = f"{item_names(rule, 'antecedent')} {link} {item_names(rule, 'consequent')}"
    return f"{segment_name(rule['segment'])}: {title}" if segmented else title
