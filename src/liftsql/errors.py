"""The errors that a user can cause and mend."""

import json
import re


class LiftsqlError(ValueError):
    """A mistake in the request or the data. The message names the cause and the fix."""


class LimitError(LiftsqlError):
    """The job would pass a stated limit."""


def first_line(error: Exception) -> str:
    """An engine's or a library's message, without its category, its echo of the query and its full stop."""
    # An error that DuckDB passes on from another thread comes as JSON.
    wrapped = re.search(r'"exception_message": ?("(?:[^"\\]|\\.)*")', str(error))
    message = json.loads(wrapped[1], strict=False) if wrapped else str(error)
    line = next(iter(message.strip().splitlines()), type(error).__name__)
    return re.sub(r"^[\w ]+ Error: ", "", line).rstrip(".! ")[:400]
