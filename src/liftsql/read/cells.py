"""A source's cell as a key: a basket, an item, a segment or a customer."""

from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.kinds import kind_of
from liftsql.read.table import Table

STEPS = Steps("read/cells")

# Spaces of every width, line ends, and the marks that can't be seen.
BLANKS = " \t\r\n\x1a\xa0\u2002\u2003\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"
# Characters that are another form of a plain one: no-break spaces, the final sigma and full-width ASCII.
_VARIANTS = "\xa0\u202f\u3000\u03c2" + "".join(map(chr, range(0xFF01, 0xFF5F)))
_PLAIN = "   \u03c3" + "".join(map(chr, range(0x21, 0x7F)))
# How databases write a missing id; and how other programs do, which may be a real code such as a region's.
NULL_TEXTS = ("NULL", "null", "\\N", "#N/A")
NO_ID = (*NULL_TEXTS, "NA", "N/A", "n/a", "NaN", "nan", "None", "(blank)", "(not set)")
# What a spreadsheet makes of a long id: 5.01235E+12.
ROUNDED_ID = r"\d([.,]\d+)?E\+\d\d"


def trimmed(cell: Sql) -> Sql:
    return STEPS.trimmed_cell(cell=cell, blanks=BLANKS).sql


def folded(cell: Sql) -> Sql:
    """What all spellings of one item have in common."""
    return STEPS.folded_cell(cell=cell, blanks=BLANKS, variants=_VARIANTS, plain=_PLAIN).sql


def float_as_id(cell: Sql) -> Sql:
    return STEPS.float_as_id(cell).sql


def plain_value(job: Job, cell: Sql, type_name: str) -> tuple[Sql, str]:
    """The cell and its type, with NaN as NULL, an ENUM as text, and text compared by code point."""
    kind = kind_of(type_name)
    if kind == "printed":
        # A cast would add /32 to an address.
        cell = bind("nullif(array_to_string([$cell], ''), '')", cell=cell)
    if kind in ("text", "enum", "printed"):
        text = cell if kind == "text" else bind("CAST($cell AS VARCHAR)", cell=cell)
        return job.engine.by_code_point(text), "VARCHAR"
    if kind == "float":
        own_type = raw(type_name if job.dialect.is_native else "DOUBLE")
        return bind("nullif($cell, CAST('NaN' AS $type))", cell=cell, type=own_type), type_name
    return cell, type_name


def key_value(job: Job, table: Table, column: str) -> tuple[Sql, str]:
    """Like `plain_value`, and trimmed where people typed it."""
    type_name = table.columns.get(column, "")
    is_padded = table.typed_by_people and kind_of(type_name) == "text" and not table.unpadded
    return plain_value(job, trimmed(identifier(column)) if is_padded else identifier(column), type_name)


def as_basket_id(cell: Sql, missing: tuple[str, ...] = NULL_TEXTS) -> Sql:
    return bind("CASE WHEN NOT list_contains($missing, $cell) THEN $cell END", missing=missing, cell=cell)


def basket_key(job: Job, table: Table, columns: tuple[str, ...]) -> tuple[Sql, str]:
    """One value for a key of one or more columns, NULL if any part is."""
    parts = {
        column: (identifier(table.instants[column]), "TIMESTAMP WITH TIME ZONE")
        if column in table.instants
        else key_value(job, table, column)
        for column in columns
    }
    missing = NO_ID if table.typed_by_people and len(parts) == 1 else NULL_TEXTS
    for column, (cell, type_name) in parts.items():
        if type_name == "VARCHAR":
            parts[column] = as_basket_id(cell, missing), type_name
    if len(parts) == 1:
        return parts[columns[0]]
    if job.dialect.is_native:
        key = bind(
            "CASE WHEN $whole THEN struct_pack($fields) END",
            whole=join((bind("$cell IS NOT NULL", cell=cell) for cell, _ in parts.values()), " AND "),
            fields=join(
                bind("$name := $cell", name=identifier(c), cell=cell) for c, (cell, _) in parts.items()
            ),
        )
        fields = ", ".join(f"{identifier(c).text()} {type_name}" for c, (_, type_name) in parts.items())
        return key, f"STRUCT({fields})"
    return join((sized_text(cell) for cell, _ in parts.values()), " || "), "VARCHAR"


def sized_text(cell: Sql) -> Sql:
    """A part of a key after its length, so that no two keys give one text."""
    return bind("CAST(length(CAST($cell AS VARCHAR)) AS VARCHAR) || ':' || CAST($cell AS VARCHAR)", cell=cell)


def as_columns(cells: dict[str, Sql]) -> Sql:
    return join(bind("$cell AS $role", cell=cell, role=raw(role)) for role, cell in cells.items())


def with_roles(name: str, rows: Relation, cells: dict[str, Sql]) -> Relation:
    """`rows` with only these cells, each under the name of its role."""
    return Relation(name, STEPS.chosen_columns(rows, as_columns(cells)).sql)


def commonest(rows: Relation, role: str) -> Relation:
    """Each item with the label, or the family, that most of its rows give it."""
    return STEPS.commonest(rows, raw(role))
