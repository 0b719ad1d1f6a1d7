"""A result of `rules` or `discover` as one HTML page, and as charts for a notebook."""

from importlib.util import find_spec

from liftsql.errors import LiftsqlError
from liftsql.options.option import Request


def require_extra() -> None:
    if not all(map(find_spec, ("altair", "jinja2", "vl_convert"))):
        raise LiftsqlError("Reports and charts need an extra. Install it: pip install 'liftsql[report]'")


def check_report(request: Request) -> None:
    """Refuse a report that can't be made, before the work starts."""
    require_extra()
    if getattr(request, "shape", "lists") != "lists":
        raise LiftsqlError("--shape is for tables of rules. Leave it out for an HTML report.")
