"""The shape of the source: data goes one way, and each step of SQL is called as it is declared."""

import ast
import re
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

from liftsql.query.sql import bind, raw
from liftsql.query.steps import SQL_ROOT, Steps
from tests.support import ROOT

SOURCE = ROOT / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_text()
    )
    for path in SOURCE.rglob("*.py")
}
STEP_FILES = [
    *(path for path in SQL_ROOT.rglob("*.sql") if path.parent.name not in ("measures", "terms")),
    *SOURCE.rglob("*.sql"),
]


def imports_of(module):
    """Those inside functions and for type checkers too."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.ImportFrom) and node.module in MODULES:
            for name in node.names:
                yield inner if (inner := f"{node.module}.{name.name}") in MODULES else node.module


@pytest.mark.parametrize("depth", [2, None], ids=["packages", "files"])
def test_no_import_cycle(depth):
    graph = {}
    for module in MODULES.keys() - {"liftsql"}:
        importer, *imported = (".".join(name.split(".")[:depth]) for name in (module, *imports_of(module)))
        graph.setdefault(importer, set()).update(set(imported) - {importer})
    assert len(list(TopologicalSorter(graph).static_order())) > 10


@cache
def step_calls():
    return list(find_step_calls())


def find_step_calls():
    """Each mention of a step in the source, and the call that it is part of, if any."""
    for module, tree in MODULES.items():
        calls = {id(node.func): node for node in ast.walk(tree) if isinstance(node, ast.Call)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and re.fullmatch(r"(\w+\.)?[A-Z_]+", ast.unparse(node.value)):
                holder = import_module(module)
                for name in ast.unparse(node.value).split("."):
                    holder = getattr(holder, name, None)
                if isinstance(holder, Steps):
                    yield module, getattr(holder, node.attr), calls.get(id(node))


def test_each_call_gives_a_step_just_its_inputs():
    for module, step, call in step_calls():
        if call and not any(isinstance(given, ast.Starred) for given in call.args):
            named = [keyword.arg for keyword in call.keywords]
            given = [*step.inputs[: len(call.args)], *filter(None, named)]
            assert len(call.args) <= len(step.inputs) and len(set(given)) == len(given), (module, step.name)
            assert set(given) < set(step.inputs) if None in named else set(given) == set(step.inputs), (
                module,
                step.name,
            )


@pytest.mark.parametrize("path", STEP_FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_each_step_declares_what_it_reads_and_is_used(path):
    used = {(step.name, step.code) for _, step, _ in step_calls()}
    steps = Steps(Path(path)).declared.values()
    assert steps
    for step in steps:
        assert set(re.findall(r"\$([a-z_]\w*)", step.code)) == set(step.inputs), step.name
        # An engine's own step stands in for its namesake.
        assert (step.name, step.code) in used or (SOURCE in path.parents and step.name in dict(used)), (
            step.name
        )


@pytest.mark.parametrize("values", [{}, {"rows": raw("t"), "spare": 1}])
def test_a_missing_or_unused_input_raises(values):
    with pytest.raises(TypeError, match="reads"):
        bind("SELECT * FROM $rows", **values)
