"""The tracked tables as dbt models."""

from pathlib import Path

from liftsql.analyses.tracked.layout import STEPS, TABLE_FORMAT
from liftsql.query.sql import raw
from liftsql.version import __version__


def track_models() -> str:
    fillings = {
        "ID_OF": STEPS.id_of(raw("{{ text }}"), raw("{{ n_digits }}")).sql.text(),
        "TABLE_FORMAT": str(TABLE_FORMAT),
        "VERSION": __version__,
    }
    jinja = Path(__file__).with_suffix(".jinja").read_text(encoding="utf-8")
    for name, text in fillings.items():
        jinja = jinja.replace(name, text)
    return jinja
