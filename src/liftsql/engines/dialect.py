"""What an engine's SQL can do. Code outside an engine's folder asks this, and never for the engine's name."""

from liftsql.query.steps import Step, Steps


class Dialect:
    # sqlglot's name for it, and the one for messages.
    name: str
    title: str
    # Whether steps run as they are written, and so may use all that DuckDB has.
    is_native = False
    # Whether it has the bit strings and the recursive queries of the bitmap kernel.
    has_bitmaps = False
    recurses = False
    # Whether a statement can work a CTE out once, however often it is read.
    keeps_ctes = True
    # Whether rows are spread over machines, so that numbering them all in one order is costly.
    is_distributed = False
    # What ends a query whose expressions must not be pasted into those that read them.
    fence = ""
    # Its own versions of steps, where a translation would be slow.
    steps: Steps | None = None

    def own(self, step: Step) -> Step:
        return self.steps.declared.get(step.name, step) if self.steps else step
