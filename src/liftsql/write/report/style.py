"""What the charts have in common: their look, and the words on their marks."""

import json
import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt

from liftsql.wording import item_names, segment_name

# In pixels: a chart's width on a laptop or paper and on a phone, and the font size of an item's name.
WIDE, NARROW, NAME_SIZE = 960, 358, 11
INK, MUTED, FAINT = "#1c2733", "#5d6b7a", "#e3e8ee"
BLUE, PALE_BLUE, GREY, RED, AMBER = "#1f64a8", "#8db8de", "#b3bcc6", "#c8372d", "#b96a0a"
# Every mark's text is data in the field `tip`, which a page reads as the mark's ARIA label.
TIPS: dict[str, Any] = {"tooltip": alt.Tooltip("tip:N"), "description": alt.Description("tip:N")}


def chart_of(rows: Sequence[Mapping[str, object]]) -> alt.Chart:
    text = json.dumps(list(rows))
    if "<" not in text:
        # Set afterwards, because the constructor takes longer to check the rows than drawing them does.
        data = alt.InlineData(values=[])
        data["values"] = list(rows)
        return alt.Chart(data)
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
    link = "or" if rule.get("is_finding") and rule["excess"] < 0 else "→"
    sides = (isolated(item_names(rule, side)) for side in ("antecedent", "consequent"))
    title = f" {link} ".join(filter(None, sides))
    return f"{isolated(segment_name(rule['segment']))}: {title}" if segmented else title


def isolated(name: str) -> str:
    """Keep a Hebrew or Arabic name in its place. Two of them would swap round the arrow between them."""
    reads_leftwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if reads_leftwards else name


def text_width(text: str) -> float:
    """About how many pixels a name takes, erring on the wide side."""
    return NAME_SIZE * sum(
        1.05 if unicodedata.east_asian_width(letter) in "WF" else 0.72 if letter.isupper() else 0.56
        for letter in text
    )


def wrapped(name: str, pixels: float, most_lines: int) -> list[str]:
    """The name in lines that fit. One that is too long loses its middle, as variants differ at the end."""
    for length in range(40, 1, -1):
        lines = textwrap.wrap(name, length) or [""]
        if len(lines) > most_lines:
            lines = [*lines[: most_lines - 1], "…" + name[1 - length :]]
        if max(map(text_width, lines)) <= pixels:
            break
    return [isolated(line) for line in lines]
