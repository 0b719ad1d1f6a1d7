"""Made-up baskets, and the ways in which programs write them."""

import csv
import datetime
import io
import random

NAMES = [
    "Whole milk",
    "Bread",
    "Eggs",
    "Coffee",
    "Tea",
    "Jam",
    "Butter",
    "Orange juice",
    "Soup",
    "Cake",
    "Rice",
]
SKUS = {name: f"SK{100 + place}" for place, name in enumerate(NAMES)}


def some_baskets(rng: random.Random, count: int = 120) -> list[list[str]]:
    return [rng.sample(NAMES, rng.choice([1, 2, 2, 3, 3, 4, 5])) for _ in range(count)]


def day_of(basket: int) -> str:
    """Ten baskets a day."""
    return str(datetime.date(2024, 1, 1) + datetime.timedelta(basket // 10))


def customer_of(basket: int) -> int:
    """Nobody comes twice in a day."""
    return 1000 + basket * 7 % 43


def as_text(rows, delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def by_name(contents) -> list[list[str]]:
    """Baskets in one order, with names in place of SKUs."""
    names = {sku: name for name, sku in SKUS.items()}
    return sorted(sorted(names.get(item, item) for item in basket) for basket in contents)
