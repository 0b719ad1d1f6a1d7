"""The charts as objects for a notebook."""

import html
import itertools

import altair as alt
import numpy as np
import pandas as pd
import pytest

import liftsql
from liftsql.write.report.layout import place_nodes, room_in
from tests.support import FIXTURES, SHOP


def rows_with(chart, field):
    """Making the dict also checks the chart against Vega-Lite's schema."""
    return [row for rows in chart.to_dict()["datasets"].values() for row in rows if field in row]


def test_the_charts_of_a_misleading_rule():
    charts = liftsql.charts(liftsql.rules(FIXTURES / "game_video.csv", min_confidence=0.6))
    assert list(charts) == ["network", "confidence", "heat_map"]
    assert all(isinstance(chart, alt.LayerChart) for chart in charts.values())
    assert rows_with(charts["network"], "tip") == []
    (point,) = rows_with(charts["confidence"], "kind")
    assert (point["x"], point["y"], point["kind"]) == (0.75, pytest.approx(2 / 3, abs=1e-6), "Misleading")
    assert [2 ** cell["shade"] for cell in rows_with(charts["heat_map"], "shade")] == pytest.approx(
        [8 / 9] * 2, 1e-3
    )


@pytest.mark.parametrize("options", [{}, {"by": "store", "value": "amount"}, {"measures": "cosine"}])
def test_a_filtered_frame_from_a_file(tmp_path, options):
    liftsql.discover(SHOP, output=tmp_path / "found.parquet", **options)
    found = pd.read_parquet(tmp_path / "found.parquet")
    chart = liftsql.charts(found[found["antecedent"].map(lambda items: "Gin" in items)])["network"]
    assert {node["tip"] for node in rows_with(chart, "first_line")} == {"Gin", "Tonic water"}
    chart.save(tmp_path / "network.svg")
    assert "Tonic water" in (tmp_path / "network.svg").read_text(encoding="utf-8")


def test_a_name_stays_text_in_a_notebook(tmp_path):
    name = "</script><b>"
    for chart in liftsql.charts(liftsql.rules([[name, "b"], ["c", "d"]] * 40)).values():
        assert "<b>" not in chart.to_html()
        chart.save(tmp_path / "chart.svg")
        assert html.escape(name) in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_other_frames_are_refused():
    rules = liftsql.rules(FIXTURES / "xyz.csv")
    for other in (liftsql.itemsets(FIXTURES / "xyz.csv"), rules.assign(antecedent="X"), "rules.csv"):
        with pytest.raises(liftsql.LiftsqlError, match="takes a DataFrame from rules"):
            liftsql.charts(other)
    with pytest.raises(liftsql.LiftsqlError, match="no rules to draw"):
        liftsql.charts(rules[:0])


@pytest.mark.parametrize(
    "pairs",
    [
        [(0, leaf) for leaf in range(1, 21)],
        list(itertools.pairwise(range(21))),
        list(itertools.combinations(range(6), 2)),
        [(first, first + 1) for first in range(0, 40, 2)],
    ],
    ids=["star", "chain", "clique", "pairs"],
)
@pytest.mark.parametrize("width", [960, 358])
def test_nodes_stay_apart_and_on_the_page(pairs, width):
    points, room = place_nodes(np.max(pairs) + 1, [(*pair, 1.0) for pair in pairs], width), room_in(width)
    assert (points > room / 2 - 1).all() and points[:, 0].max() < width + 1 - room[0] / 2
    assert all((abs(one - other) >= room - 2).any() for one, other in itertools.combinations(points, 2))
