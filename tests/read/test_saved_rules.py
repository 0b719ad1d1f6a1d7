from contextlib import closing
from datetime import date, datetime

import duckdb
import pandas as pd
import pytest

import liftsql
from liftsql.commands import ROW_FORMATS
from liftsql.engines.postgres.dialect import PostgresDialect
from liftsql.errors import LiftsqlError
from liftsql.opening import open_job
from liftsql.options.source import SourceOptions
from liftsql.query.sql import bind
from liftsql.read.saved_rules import read_rules
from tests.engines.stores import source_in
from tests.support import COUNTS, by_rule

HOSTILE = [
    "a,b",
    "x' OR 1=1",
    "=1+1",
    "<b>",
    "{{ y }}",
    "50%",
    'say "hi"',
    " pad ",
    "a\\b\n\tc",
    "é😀",
    "NULL",
]
HOSTILE += ["007", "2020-01-01", "[1]", "a + b", "a; b|c", "$cells"]


def lines(baskets, **columns):
    rows = [(number, item) for number, basket in enumerate(baskets) for item in basket]
    frame = pd.DataFrame(rows, columns=["basket", "item"])
    return frame.assign(**{name: frame.apply(cell, axis=1) for name, cell in columns.items()})


def read(source, item_type="", **options):
    with open_job(SourceOptions(**options)) as job:
        saved = read_rules(job, source, item_type)
        rows = job.rows(bind("SELECT * FROM $rules ORDER BY ALL", rules=saved.rules))
        return saved, pd.DataFrame(rows, dtype=object), job.summary.notes


def table_of(*rules):
    return pd.DataFrame(
        [(*rule, 2, 3, 4, 10) for rule in rules], columns=["antecedent", "consequent", *COUNTS]
    )


@pytest.mark.parametrize("form", ROW_FORMATS)
def test_hostile_names_come_back_unchanged(tmp_path, form):
    path = tmp_path / f"rules.{form}"
    liftsql.rules(lines([HOSTILE, ["other"]]), min_count=1, max_length=2, measures="lift", output=path)
    assert by_rule(read(path)[1]) == {((a,), (b,)): (1, 1, 1, 2) for a in HOSTILE for b in HOSTILE if a != b}


@pytest.mark.parametrize("form", ROW_FORMATS)
def test_labels_follow_their_items_into_another_type(tmp_path, form):
    path = tmp_path / f"rules.{form}"
    source = lines([[9, 10, 11], [12]], name=lambda line: f"no. {line['item']}", store=lambda line: "=North")
    options = {"label": "name", "by": "store", "min_count": 1, "max_length": 3, "consequent": 11}
    liftsql.rules(source, basket="basket", item="item", output=path, **options)
    saved, as_saved, _ = read(path)
    assert (saved.has_labels, saved.segment_names, set(as_saved["segment"])) == (True, ["store"], {"=North"})
    assert as_saved["antecedent"].tolist() == [[9], [9, 10], [10]]
    as_text = read(path, "VARCHAR")[1]
    assert as_text["antecedent"].tolist() == [["10"], ["10", "9"], ["9"]]
    assert as_text["antecedent_label"][1] == ["no. 10", "no. 9"]


@pytest.mark.parametrize("form", ROW_FORMATS)
def test_no_rules(tmp_path, form):
    path = tmp_path / f"rules.{form}"
    liftsql.rules(lines([["a"], ["b"]]), output=path)
    saved, rows, _ = read(path, "INTEGER")
    assert (saved.n_rules, len(rows), saved.has_counts) == (0, 0, True)


def test_a_frame_and_a_table():
    source = lines([["a", "b"], ["a"], ["c"]])
    expected = {(("a",), ("b",)): (1, 2, 1, 3), (("b",), ("a",)): (1, 1, 2, 3)}
    assert by_rule(read(liftsql.rules(source))[1]) == expected
    assert read(liftsql.rules(source, min_count=3))[0].n_rules == 0
    with closing(duckdb.connect()) as con:
        liftsql.rules(source, con=con, output_table="mined")
        assert by_rule(read("mined", con=con)[1]) == expected


def test_text_ids_become_integers_without_rounding():
    _, rows, notes = read(table_of((["10", "9"], ["7"]), (["12.7"], ["7"]), (["7"], ["85123A"])), "INTEGER")
    assert by_rule(rows) == {((9, 10), (7,)): (2, 3, 4, 10)}
    assert "Left out 2 rules" in notes[0]
    with pytest.raises(LiftsqlError, match="whose items are of type INTEGER"):
        read(table_of((["milk"], ["bread"])), "INTEGER")


def test_a_list_of_sides_has_no_counts(tmp_path):
    (path := tmp_path / "wanted.csv").write_text('antecedent,consequent\n"[""b"",""a""]","[""c""]"\n')
    saved, rows, _ = read(path)
    assert not saved.has_counts
    assert by_rule(rows) == {(("a", "b"), ("c",)): (None,) * 4}


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (lines([["a"]]), "not a table of rules: it has 'basket', 'item'"),
        (table_of((["a"], ["b"]), ([], ["b"])), "In 1 row .* not a list of items"),
        (table_of((["a", None], ["b"])), "not a list of items"),
        (table_of((["a"], ["b"])).assign(n_both=5), "contradict"),
        (table_of((["a"], ["b"])).assign(**dict(zip(COUNTS, (10, 80, 80, 100), strict=True))), "contradict"),
        (table_of((["a"], ["b"])).assign(n_baskets="many"), "missing or contradict"),
    ],
)
def test_other_tables_are_refused(frame, message):
    with pytest.raises(LiftsqlError, match=message):
        read(frame)


@pytest.mark.parametrize("rules", [[(["10", "9"], ["7"])], []])
def test_a_server_gets_literal_rows(tmp_path, rules):
    path = tmp_path / "rules.json"
    table_of(*rules).to_json(path, orient="records")
    with open_job(SourceOptions()) as job:
        job.engine.dialect = job.dialect = PostgresDialect()
        statement = read_rules(job, path, "int8").rules.sql.text()
    path.unlink()
    expected = [([9, 10], [7], 2, 3, 4, 10, None, None, None)] * len(rules)
    assert duckdb.sql(statement).fetchall() == expected


@pytest.mark.parametrize("engine", ["duckdb", "postgres"])
@pytest.mark.parametrize(
    ("saved", "source"),
    [
        (["1", "x"], [1, 2]),
        ([1.0, 3.5], [1, 2]),
        (["1.0", "x"], [1.0, 2.5]),
        ([datetime(2024, 1, 1), datetime(2024, 1, 3)], [date(2024, 1, 1), date(2024, 1, 2)]),
    ],
)
def test_a_saved_segment_meets_the_sources_in_another_type(stores, engine, saved, source):
    rows = [(basket, item, segment) for segment in source for basket in (1, 2) for item in "ab"]
    options = source_in(stores[engine], rows, ("basket", "item", "shop"))
    rules = table_of((["a"], ["b"]), (["b"], ["a"]))
    rules.insert(0, "shop", saved)
    found = liftsql.rules(**options, by="shop", recount=rules)
    assert [list(side) for side in found["antecedent"]] == [["a"]]
