"""Find and read the files in `sql/`."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries sql/ inside the package; a checkout keeps it at the top.
SQL_ROOT = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parents[1] / "sql"


@cache
def read_file(name: str) -> str:
    """The text of `sql/<name>.sql`, comments included."""
    return (SQL_ROOT / f"{name}.sql").read_text(encoding="utf-8")


@cache
def read_code(name: str) -> str:
    """The text of `sql/<name>.sql` without its comment lines."""
    lines = read_file(name).splitlines()
    return "\n".join(line for line in lines if line.strip() and not line.lstrip().startswith("--"))
