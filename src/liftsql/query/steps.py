"""The files in `sql/`, each a series of steps that Python calls like functions.

A step begins with a line that declares it, such as

    -- table wanted_lines(lines.*, wanted_baskets): Finding the baskets

`table` is computed once and kept, `shared` once in each statement, and `view` wherever it is read. An
`expression` is no query: its `.sql` goes into another step. The step reads each input as `$name`, and keeps
all columns of one that is marked `.*`. The words after the colon are shown to someone who waits for it.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from liftsql.query.sql import Relation, bind

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries sql/ inside the package; a checkout keeps it at the top.
SQL_ROOT = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parents[1] / "sql"
_DECLARATION = re.compile(r"^-- (table|shared|view|expression) (\w+)\((.*?)\)(?:: (.+))?\n", re.MULTILINE)


@dataclass(frozen=True)
class Step:
    kind: str
    name: str
    inputs: tuple[str, ...]
    # The input whose columns it keeps.
    extends: str | None
    activity: str
    code: str
    native: bool

    def __call__(self, /, *in_order: object, **by_name: object) -> Relation:
        values = dict(zip(self.inputs, in_order, strict=False)) | by_name
        if len(values) != len(in_order) + len(by_name) or values.keys() != set(self.inputs):
            raise TypeError(f"The step {self.name} takes {', '.join(self.inputs)}.")
        extended = values.get(self.extends or "")
        return Relation(
            self.name,
            bind(self.code, **values),
            stored=self.kind == "table",
            shared=self.kind == "shared",
            native=self.native,
            activity=self.activity,
            measures=extended.measures if isinstance(extended, Relation) else frozenset(),
        )


class Steps:
    """The steps of `sql/<name>.sql`, as attributes. A file given by its path is in its engine's dialect."""

    def __init__(self, file: str | Path) -> None:
        self._native = isinstance(file, Path)
        self._path = file if isinstance(file, Path) else SQL_ROOT / f"{file}.sql"

    @cached_property
    def declared(self) -> dict[str, Step]:
        pieces = _DECLARATION.split(self._path.read_text(encoding="utf-8"))[1:]
        steps = {}
        for kind, name, signature, activity, text in zip(*[iter(pieces)] * 5, strict=True):
            extends = next(iter(re.findall(r"(\w+)\.\*", signature)), None)
            inputs = tuple(re.findall(r"\w+", signature))
            code = without_comments(text).removesuffix(";")
            steps[name] = Step(kind, name, inputs, extends, activity or "", code, self._native)
        return steps

    def __getattr__(self, name: str) -> Step:
        if name.startswith("_") or name not in self.declared:
            raise AttributeError(f"{self._path.name} has no step {name}.")
        return self.declared[name]


def without_comments(text: str) -> str:
    return "\n".join(
        line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("--")
    )
