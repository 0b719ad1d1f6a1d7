"""Write a job as an expression over a macro's parameters, whose value is the job's statement.

A table macro is `FROM query(<that expression>)`. So a call can name its columns, gets its thresholds as
constants, and pays only for the steps that it asks for.
"""

from collections import Counter
from itertools import groupby

from liftsql.engines.dialect import Dialect
from liftsql.engines.translate_deferred import Translation
from liftsql.query.deferred import HOLE, NAMED_VALUE, Call, code_of
from liftsql.query.fold import cte, cte_names, relations_behind
from liftsql.query.sql import Choice, Relation, Sql
from liftsql.query.text import literal_text

# How a value of each kind is read back from a list of texts.
_READINGS = {list: "{}", str: "{}[1]", bool: "{}[1]::BOOLEAN", int: "{}[1]::BIGINT", float: "{}[1]::DOUBLE"}


def statement_of(answer: Sql, call: Call, dialect: Dialect) -> str:
    """DuckDB's expression. It raises the first refusal that the arguments call for, if there is one."""
    text = text_of_statement(answer, call, dialect)
    return _with_named_values(first_refusal(call, "error({})", text), call)


def first_refusal(call: Call, form: str, otherwise: str) -> str:
    """Code for the message of the first refusal that holds, within `form`."""
    refusals = "".join(
        f"WHEN {test} THEN {form.format(code_of(message))}\n" for test, message in call.refusals.items()
    )
    return f"CASE\n{refusals}ELSE {otherwise} END" if refusals else otherwise


def text_of_statement(answer: Sql, call: Call, dialect: Dialect) -> str:
    """Code for the statement in a dialect."""
    names = cte_names(relations_behind(answer, {}))

    def hole_of(condition: str, then: str, otherwise: str) -> str:
        return f"{call.value(f'if({condition}, {code_of(then)}, {code_of(otherwise)})', str)}"

    def as_written(sql: Sql) -> str:
        return sql.text(names.__getitem__, choice_of)

    def choice_of(choice: Choice) -> str:
        return hole_of(choice.condition, as_written(choice.then), as_written(choice.otherwise))

    text_of = as_written if dialect.is_native else Translation(dialect, names.__getitem__, hole_of).query
    defined = {}
    for relation in list(names):
        match relation.sql.parts:
            # One of two relations needs no CTE of its own, which would take time to bind.
            case ("SELECT * FROM ", Choice() as choice) if not (relation.stored or relation.shared):
                names[relation] = choice_of(choice)
            case _:
                body = (as_written if relation.native else text_of)(relation.sql)
                defined[relation] = cte(relation, names[relation], body + dialect.fence * relation.fenced)
    needed_if = _conditions(answer)
    holes: dict[str, int] = {}
    sections = []
    for conditions, relations in groupby(defined, needed_if.__getitem__):
        text = _pattern("".join(f"{defined[relation]},\n" for relation in relations), holes)
        sections.append(
            f"CASE WHEN {' AND '.join(sorted(conditions))} THEN {text} END" if conditions else text
        )
    last = f"liftsql_result AS NOT MATERIALIZED (\n{text_of(answer)}\n)\nSELECT * FROM liftsql_result"
    sections.append(_pattern(last, holes))
    # A hole of a way not taken may be NULL, which concat() turns into no text.
    return "printf(concat('WITH ',\n{}\n){})".format(
        ",\n".join(sections), "".join(f",\nconcat({h})" for h in holes)
    )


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
    """Each lambda adds to the list `known` the values that those before it allow.

    The lambdas follow one another, because nested ones take DuckDB exponential time to bind. A struct would
    keep the values' types, but each read of it would cost as much as all of its fields.
    """
    values = {str(number): value for value, number in call.values.items()}
    uses = Counter(NAMED_VALUE.findall(code))
    for number in reversed(values):
        uses.update(NAMED_VALUE.findall(values[number][0]) if uses[number] else ())
    depths: dict[str, int] = {}
    for number, (value, _) in values.items():
        depths[number] = max(
            (depths[read] + (uses[read] > 1) for read in NAMED_VALUE.findall(value)), default=0
        )
    named = sorted((number for number in values if uses[number] > 1), key=depths.__getitem__)

    def written(code: str) -> str:
        return NAMED_VALUE.sub(lambda read: reading(read[1]), code)

    def reading(number: str) -> str:
        """A value that is read only once stands in its place."""
        value, kind = values[number]
        return (
            _READINGS[kind].format(f"known[{named.index(number) + 1}]")
            if uses[number] > 1
            else written(value)
        )

    def kept(number: str) -> str:
        value, kind = values[number]
        return written(value) if kind is list else f"[({written(value)})::VARCHAR]"

    row = "[[]::VARCHAR[][]]"
    for _, layer in groupby(named, depths.__getitem__):
        row = "list_transform({}, lambda known: known || [\n{}])".format(row, ",\n".join(map(kept, layer)))
    return f"list_transform({row}, lambda known:\n{written(code)})[1]"
