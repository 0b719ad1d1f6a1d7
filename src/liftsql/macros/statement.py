"""Write a job as an expression over a macro's parameters, whose value is the job's statement.

A table macro is `FROM query(<that expression>)`. So a call can name its columns, gets its thresholds as
constants, and pays only for the steps that it asks for.
"""

import re
from itertools import groupby

from liftsql.query.deferred import HOLE, Call, code_of
from liftsql.query.fold import definitions, relations_behind
from liftsql.query.sql import Choice, Relation, Sql
from liftsql.query.text import literal_text

_NAMED_VALUE = re.compile(r"known\['(v\d+)'\]")


def statement_of(answer: Sql, call: Call) -> str:
    """The expression gives the first refusal that the arguments call for, if there is one."""
    names: dict[Relation, str] = {}

    def text_of(sql: Sql) -> str:
        return sql.text(names.__getitem__, choice_of)

    def choice_of(choice: Choice) -> str:
        then, otherwise = code_of(text_of(choice.then)), code_of(text_of(choice.otherwise))
        return f"{call.value(f'if({choice.condition}, {then}, {otherwise})', str)}"

    defined = definitions(answer, names, text_of=text_of)
    needed_if = _conditions(answer)
    holes: dict[str, int] = {}
    sections = []
    for conditions, relations in groupby(defined, needed_if.__getitem__):
        text = _pattern("".join(f"{defined[relation]},\n" for relation in relations), holes)
        sections.append(
            f"CASE WHEN {' AND '.join(sorted(conditions))} THEN {text} END" if conditions else text
        )
    sections.append(
        _pattern(f"liftsql_result AS NOT MATERIALIZED (\n{text_of(answer)}\n)\nFROM liftsql_result", holes)
    )
    # A hole of a way not taken may be NULL, which concat() turns into no text.
    text = "printf(concat('WITH ',\n{}\n){})".format(
        ",\n".join(sections), "".join(f",\nconcat({h})" for h in holes)
    )
    refusals = "".join(
        f"WHEN {test} THEN error({code_of(message)})\n" for test, message in call.refusals.items()
    )
    return _with_named_values(f"CASE\n{refusals}ELSE {text} END" if refusals else text, call)


def _pattern(text: str, holes: dict[str, int]) -> str:
    """`text` as a pattern for printf, which reads no filling again. Its holes are added to `holes`."""
    pieces = (
        f"%{holes.setdefault(piece, len(holes) + 1)}$s" if place % 2 else piece.replace("%", "%%")
        for place, piece in enumerate(HOLE.split(text))
    )
    return literal_text("".join(pieces))


def _conditions(answer: Sql) -> dict[Relation, frozenset[str]]:
    """For each relation, the conditions that hold on every way by which it is read."""
    needed_if: dict[Relation, frozenset[str]] = {}

    def visit(sql: Sql, conditions: frozenset[str]) -> None:
        for part in sql.parts:
            if isinstance(part, Relation):
                needed_if[part] = needed_if.get(part, conditions) & conditions
            elif isinstance(part, Choice):
                visit(part.then, conditions | {part.condition})
                visit(part.otherwise, conditions | {f"NOT {part.condition}"})

    visit(answer, frozenset())
    for relation in reversed(relations_behind(answer, {})):
        visit(relation.sql, needed_if[relation])
    return needed_if


def _with_named_values(code: str, call: Call) -> str:
    """A list of one struct holds the named values, and each lambda adds those that the last one allows.

    The lambdas follow one another. Nested, they would take DuckDB exponential time to bind.
    """
    codes = {name: value for value, name in call.values.items()}
    layers: list[dict[str, str]] = []
    depths: dict[str, int] = {}

    def place(name: str) -> int:
        if name not in depths:
            depths[name] = 1 + max(map(place, _NAMED_VALUE.findall(codes[name])), default=-1)
            if depths[name] == len(layers):
                layers.append({})
            layers[depths[name]][name] = codes[name]
        return depths[name]

    for name in _NAMED_VALUE.findall(code):
        place(name)
    row = "[{'v': 0}]"
    for layer in layers:
        fields = ",\n".join(f"{name} := {value}" for name, value in layer.items())
        row = f"list_transform({row}, lambda known: struct_insert(known,\n{fields}))"
    return f"list_transform({row}, lambda known:\n{code})[1]"
