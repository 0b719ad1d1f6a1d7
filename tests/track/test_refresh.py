"""A refresh equals a build from nothing, and any slice equals brute force."""

from datetime import timedelta

import pytest

from liftsql.analyses.tracked import counting
from tests.engines.stores import SPARK
from tests.support import by_rule
from tests.track.shops import FIRST_DAY, ITEMS, STORES, Shop


def change(shop):
    """Make one of the changes that a warehouse sees. Return the first day that it touches."""
    rng, lines = shop.rng, shop.lines
    day = FIRST_DAY + timedelta(rng.randrange(shop.n_days))
    kind = rng.choice(["day", "day", "craze", "late", "update", "move", "delete", "purge", "undated"])
    if kind in ("day", "craze"):
        craze = rng.sample([*ITEMS[-4:], "new", "newer"], 2) if kind == "craze" else ()
        return shop.open_days(1, rng.randint(3, 25), craze)
    if kind in ("late", "undated"):
        shop.sell(day if kind == "late" else None, 3)
    elif kind == "update":
        shop.lines = [
            (b, rng.choice([i, i, None, *ITEMS[-2:]]) if d == day else i, d, s) for b, i, d, s in lines
        ]
    elif kind == "move":
        shop.lines = [(b, i, d, STORES[b % 2] if d == day else s) for b, i, d, s in lines]
    elif kind == "delete":
        shop.lines = [line for line in lines if line[2] != day or rng.random() < 0.5]
    else:
        shop.lines = [line for line in lines if line[2] not in (day, day + timedelta(1), day + timedelta(2))]
    return day


def check_slice(shop, thresholds):
    low, store = FIRST_DAY + timedelta(shop.rng.randrange(shop.n_days)), shop.rng.choice(STORES)
    in_store = "store IS NULL" if store is None else f"md5(store) = md5('{store}')"
    found = shop.rules(filter=[f"day >= '{low}'", in_store], max_consequent=2)
    keeps = lambda day, place: day is not None and day >= low and place == store  # noqa: E731
    assert by_rule(found) == shop.expected(thresholds, keeps, max_consequent=2)


@pytest.mark.parametrize(
    ("engine", "seed", "n_changes"),
    [
        *(("duckdb", seed, 7) for seed in range(4)),
        *(("postgres", seed, 5) for seed in (4, 5)),
        pytest.param("spark", 6, 1, marks=SPARK.marks),
    ],
)
def test_a_refresh_equals_a_fresh_build_and_brute_force(stores, monkeypatch, engine, seed, n_changes):
    monkeypatch.setattr(counting, "BATCH_LINES", 10**6 if seed else 200)
    shop = Shop(stores[engine], seed)
    thresholds = [{"min_support": 0.08}, {"min_count": 14}][seed // 2 % 2] | {"max_length": 2 + seed % 2}
    shop.open_days(15)
    shop.track(**thresholds)
    for _ in range(n_changes):
        first = min(change(shop) for _ in range(shop.rng.randint(1, 2)))
        run = shop.track(**thresholds, since=shop.rng.choice([None, first]))
        assert run["action"] == "refreshed" and run["n_cells_counted"] < run["n_cells"] / 2
        if engine != "spark":
            assert by_rule(shop.rules()) == shop.expected(thresholds)
    shop.track(**thresholds, output_table=f"{shop.name}_fresh")
    assert shop.star() == shop.star(f"{shop.name}_fresh")
    check_slice(shop, thresholds)


def test_since_reads_no_older_line_until_an_itemset_needs_them(duck):
    thresholds = {"min_count": 20}
    duck.open_days(15)
    duck.sell(FIRST_DAY, 15, craze=["near", "ly"])
    duck.sell(FIRST_DAY, 3, craze=["far", "off"])
    duck.track(**thresholds)

    today = duck.open_days(1, 5, craze=["near", "ly"])
    run = duck.track(duck.put([line for line in duck.lines if line[2] == today]), **thresholds, since=today)
    assert not run["searched"] and by_rule(duck.rules())[("near",), ("ly",)][0] == 20

    today = duck.open_days(1, 17, craze=["far", "off"])
    before = duck.star()
    with pytest.raises(Exception, match="lacks some that were tracked before --since"):
        duck.track(duck.put([line for line in duck.lines if line[2] == today]), **thresholds, since=today)
    assert duck.star() == before
    assert duck.track(**thresholds, since=today)["searched"]
    assert by_rule(duck.rules()) == duck.expected(thresholds)
    assert by_rule(duck.rules())[("far",), ("off",)][0] == 20


def test_a_change_between_repeated_lines_is_seen(shop):
    shop.lines = [(0, "a", FIRST_DAY, None), (0, "b", FIRST_DAY, None), (0, "b", FIRST_DAY, None)]
    shop.track(min_count=1)
    shop.lines[1:] = [(0, "d", FIRST_DAY, None)] * 2
    assert shop.track(min_count=1)["n_cells_counted"] == 1
    assert set(by_rule(shop.rules())) == {(("a",), ("d",)), (("d",), ("a",))}


def test_changed_parameters_rebuild_and_say_so_and_ids_stay(shop):
    shop.open_days(4)
    assert shop.track(min_count=5)["action"] == "built"
    cells, items, itemsets, _ = shop.star()
    assert shop.track(min_count=5)["n_cells_counted"] == 0
    assert (
        "because --max-length and --min-count changed" in shop.track(min_count=3, max_length=3)["notes"][-1]
    )
    later = shop.star()
    assert {cell[:4] for cell in cells} == {cell[:4] for cell in later[0]}
    assert items == later[1] and set(itemsets) < set(later[2])
    shop.track(min_count=3, by="day:month")
    assert shop.rows(f"SELECT day, n_baskets FROM {shop.name}") == [(FIRST_DAY.replace(day=1), 48)]
    log = shop.rows(f"SELECT run_id, action, table_format FROM {shop.name}_runs ORDER BY run_id ASC")
    assert log == [(1, "built", 1), (2, "refreshed", 1), (3, "rebuilt", 1), (4, "rebuilt", 1)]


def test_ids_are_the_same_on_every_engine(stores):
    stars = []
    for engine in ("duckdb", "postgres"):
        shop = Shop(stores[engine])
        shop.open_days(3)
        shop.track(min_count=3)
        cells, *others = shop.star()
        stars.append([[cell[:4] for cell in cells], *others])
    assert stars[0] == stars[1]
