"""Whatever the options, every door gives the same rows or the same refusal."""

import random
import re
from contextlib import ExitStack

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import liftsql
from liftsql.macros.postgres.functions import COLUMNS
from tests.engines.stores import PostgresStore
from tests.macros.calling import (
    assert_function_gives,
    assert_same_rows,
    fetched,
    flags,
    function,
    macro,
    model,
)
from tests.support import SHOP, public_data

LINES = {"source": "lines", "basket": "order_id", "item": "product"}
READING = {
    "label": ["code"],
    "quantity": ["quantity", "amount"],
    "no_guess": [True],
    "max_basket_size": [6, 0],
    "filter": ["store <> 'Harbour'", ["amount > 1", "order_id % 3 > 0"]],
}
MINING = READING | {
    "by": ["store", "order_date:quarter", ["store", "half"], ["order_date:year", "kind", "order_date:week"]],
    "min_support": [0.02, 0.05, 5],
    "min_count": [25, 60],
    "max_length": [1, 2, 3],
    "exclude": ["Whole milk", ["Gin", "no such item"]],
    "top": [4, 0],
    "shape": ["flat"],
    "max_results": [30],
}
SIDES = {
    "antecedent": ["Gin", ["Salsa", "Tortillas"], "no such item", "SPAGHETTI"],
    "consequent": ["Tonic water", "Minced beef", ["Gin", "Tonic water"]],
    "alpha": [0.2, 1],
}
STRENGTH = {"min_confidence": [0.3, 0.6], "min_lift": [0.5, 2]}
JUDGING = {
    "measures": ["all", "boost", ["Gini", "lift"], "lfit", "n_customers"],
    "adjust_for": ["basket-size", "store", "order_date:month", "order_date:day"],
    "customer": ["customer_id"],
}
RULES = (MINING | SIDES | STRENGTH | JUDGING) | {
    "sort": ["lift", "p_value, n_both:asc", "rule_value", "lift:up", "excess"],
    "min_customers": [20],
    "antecedent_in": [["Gin", "Salsa", "Tortillas"], "churn=*"],
    "consequent_in": [["Tonic water", "Minced beef"], "no such item"],
    "value": ["amount", "unit_price", "quantity * 2"],
    "family": ["kind", "similar-names"],
}
# What each command is always given, and what may be drawn.
COMMANDS = {
    "itemsets": ({}, MINING | {"kind": ["closed", "maximal", "open"], "sort": ["length", "lift"]}),
    "rules": ({}, RULES | {"max_consequent": [1, 2], "productive": [True]}),
    "discover": ({}, RULES | {"substitutes": [True]}),
    "explain": ({"antecedent": "Pasta sauce", "consequent": "Spaghetti"}, READING | SIDES | JUDGING),
    "compare": (
        {"by": "half", "before": "first", "after": "second"},
        {name: values for name, values in (MINING | STRENGTH).items() if name != "by"} | {"after": ["first"]},
    ),
    "recommend": (
        {"rules": "saved"},
        READING
        | STRENGTH
        | {"top": [2], "exclude": ["Gin"], "sort": ["lift", "lfit"], "measures": ["gini", "all"]},
    ),
}
# The larger a statement, the longer it takes to plan.
SEEDS = {"itemsets": 8, "rules": 12, "discover": 3, "explain": 4, "compare": 4, "recommend": 4}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Part of the shop, with returns, blanks, and a link that its second half lacks."""
    path = tmp_path_factory.mktemp("doors") / "shop.duckdb"
    with duckdb.connect(path) as con:
        con.execute(
            """
            CREATE TABLE lines AS SELECT
                * REPLACE (
                    nullif(store, 'Station') AS store,
                    CASE hash(order_id, product) % 20 WHEN 0 THEN -1 WHEN 1 THEN NULL ELSE quantity END
                        AS quantity,
                    order_id + if(order_id % 2 = 0 AND product = 'Tonic water', 2, 0) AS order_id
                ),
                upper(product) || '!' AS code, amount / quantity AS unit_price,
                if(order_id % 2 = 1, 'first', 'second') AS half,
                CASE WHEN product IN ('Butter', 'Margarine', 'Gin', 'Tonic water') THEN 'cold' END AS kind
            FROM read_csv(?) WHERE order_id % 5 < 2
            """,
            [str(SHOP)],
        )
        liftsql.rules(**LINES, con=con, min_count=30, output_table="saved")
        liftsql.install(con=con)
    return path


def drawn(command, seed):
    rng, (always, choices) = random.Random(f"{command}{seed}"), COMMANDS[command]
    names = rng.sample(sorted(choices), rng.randint(1, 4))
    return LINES | always | {name: rng.choice(choices[name]) for name in names}


def gist(message):
    """A refusal without what each door adds to it, or spells in its own way."""
    message = re.sub(
        r"(?s)^.*Error: |liftsql\.\w+: | \(In Python: .*| Did you mean .*?\?|\n\nLINE.*", "", str(message)
    )
    message = message.replace("FROM liftsql.measures()", "`liftsql measures`")
    return re.sub(r"--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), message).strip()


def outcome(door):
    try:
        return door()
    except (liftsql.LiftsqlError, duckdb.InvalidInputException) as refusal:
        return gist(refusal)


@pytest.mark.parametrize(
    ("command", "seed"), [(name, seed) for name in COMMANDS for seed in range(SEEDS[name])]
)
def test_every_door_gives_the_same_rows_or_refusal(shop, cli, tmp_path, command, seed):
    options, method = drawn(command, seed), getattr(liftsql, command)
    with duckdb.connect(shop) as con:

        def in_python():
            method(**options, con=con, output_table="answer", replace=True)
            return con.table("answer").to_arrow_table()

        expected = outcome(in_python)
        others = [outcome(lambda: macro(con, command, **options))]
        printed = outcome(lambda: method(**options, con=con, sql=True))
        # A script can't know that an item will be missing when it runs.
        if "no basket holds" not in str(expected)[:200]:
            others.append(
                outcome(lambda: con.sql(printed).to_arrow_table()) if "SELECT" in printed else printed
            )
    done = cli(
        command, options.pop("source"), *flags(options), "--db", shop, "--output-table", "answer", "--replace"
    )
    with duckdb.connect(shop) as con:
        others.append(gist(done.err) if done.status else con.table("answer").to_arrow_table())
    for other in others:
        if isinstance(expected, str) or isinstance(other, str):
            assert other == expected, options
        else:
            assert_same_rows(other, expected)


@pytest.fixture(scope="module")
def server(shop):
    with ExitStack() as cleanup, duckdb.connect(shop) as con:
        store = PostgresStore(cleanup)
        store.put(con.table("lines").to_arrow_table(), "lines")
        liftsql.rules(**LINES, con=store.con, min_count=30, output_table="saved")
        liftsql.install(con=store.con)
        yield store.con


@pytest.mark.parametrize(
    ("command", "seed"),
    [(command, seed) for command in COMMANDS for seed in range(12 if command in COLUMNS else 2)],
)
def test_postgres_gives_python_s_rows_or_refusal(server, command, seed):
    """Through its functions, and through the statements of dbt's models."""
    from psycopg import Error

    def said(door):
        try:
            return outcome(door)
        except Error as refusal:
            return gist(re.sub(r'(?s)^invalid.*"liftsql: (.*)"$', r"\1", refusal.diag.message_primary))

    def in_python():
        getattr(liftsql, command)(**options, con=server, output_table="answer")
        return fetched(server.execute("TABLE answer"))

    options = drawn(command, seed)
    with server.transaction(force_rollback=True):
        expected = outcome(in_python)
    doors = [(lambda: model(server, command, **options), assert_same_rows)]
    if command in COLUMNS and not options.keys() & {"measures", "shape"}:
        doors.append((lambda: function(server, command, **options), assert_function_gives))
    for door, assert_same in doors:
        found = said(door)
        if isinstance(expected, str) or isinstance(found, str):
            assert found == expected, options
        else:
            assert_same(found, expected)


@pytest.mark.parametrize(
    "options",
    [
        {"top": 3, "label": "code"},
        {"history": "lines", "filter": "half = 'first'", "exclude": "Bread", "customer": "store"},
        {"source": None, "history": "lines", "holding": ["Gin", "no such item"], "min_lift": 1.5},
    ],
)
def test_every_door_learns_the_same_recommendations(shop, server, options):
    options = LINES | options
    with duckdb.connect(shop) as con:
        liftsql.recommend(**options, con=con, output_table="learned", replace=True)
        expected = con.table("learned").to_arrow_table()
        assert len(expected) > 0
        assert_same_rows(macro(con, "recommend", **options), expected)
        assert_same_rows(con.sql(liftsql.recommend(**options, con=con, sql=True)).to_arrow_table(), expected)
    assert model(server, "recommend", **options)["item"].to_pylist() == expected["item"].to_pylist()


def test_returns_are_netted_in_every_door():
    source, con = str(public_data("online_retail.parquet")), duckdb.connect()
    liftsql.register(con)
    for no_guess, expected in ((False, (2351, 20728)), (True, (1066, 25900))):
        options = {"source": source, "basket": "InvoiceNo", "item": "StockCode", "no_guess": no_guess}
        for rules in (macro(con, "rules", **options), pa.Table.from_pandas(liftsql.rules(**options))):
            assert (len(rules), rules["n_baskets"][0].as_py()) == expected


@pytest.mark.parametrize("counts", [(95, 10, 10, 100), (10, 80, 80, 100)])
def test_impossible_saved_counts_are_refused_in_every_door(shop, counts):
    with duckdb.connect(shop) as con:
        cells = "? AS n_both, ? AS n_antecedent, ? AS n_consequent, ? AS n_baskets"
        con.execute(
            f"CREATE TEMP TABLE bad AS SELECT ['a'] AS antecedent, ['b'] AS consequent, {cells}", counts
        )
        for door in (liftsql.recommend, lambda con, **options: macro(con, "recommend", **options)):
            assert "contradict each other" in outcome(
                lambda door=door: door(con=con, rules="bad", holding="a")
            )


def test_a_macro_reads_a_folder_unless_it_is_a_lakehouse_table(shop, tmp_path):
    with duckdb.connect(shop) as con:
        (tmp_path / "day=1").mkdir()
        pq.write_table(con.table("lines").to_arrow_table(), tmp_path / "day=1" / "part.parquet")
        assert macro(con, "rules", **LINES | {"source": str(tmp_path)}).equals(macro(con, "rules", **LINES))
        (tmp_path / "_delta_log").mkdir()
        (tmp_path / "_delta_log" / "0.json").write_text("{}")
        for source in (str(tmp_path), f"{tmp_path}/**/*.parquet"):
            with pytest.raises(duckdb.Error, match="Delta"):
                macro(con, "rules", **LINES | {"source": source})
