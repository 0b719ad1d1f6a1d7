"""A result of `rules` or `discover` as one HTML page, and as charts for a notebook."""

from importlib.util import find_spec

from liftsql.errors import LiftsqlError


def require_extra() -> None:
    if not all(map(find_spec, ("altair", "jinja2", "vl_convert"))):
        raise LiftsqlError("Reports and charts need an extra. Install it: pip install 'liftsql[report]'")
