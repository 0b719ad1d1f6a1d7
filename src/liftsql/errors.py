"""The errors that a user can cause and mend."""

import json
import re

# A URL's password and parameters, which an engine may echo with or without the scheme.
CREDENTIALS = r"""[^\s/'"]+:[^\s/'"]*@|\?\w[\w-]*=[^\s'"]*"""


class LiftsqlError(ValueError):
    """A mistake in the request or the data. The message names the cause and the fix."""


class LimitError(LiftsqlError):
    """The job would pass a stated limit."""


def first_line(error: Exception) -> str:
    """An engine's or a library's message, without its category, its echo of the query or any credentials."""
    # An error that DuckDB passes on from another thread comes as JSON.
    wrapped = re.search(r'"exception_message": ?("(?:[^"\\]|\\.)*")', str(error))
    message = json.loads(wrapped[1], strict=False) if wrapped else str(error)
    # One from Python code that DuckDB called, such as a file system, begins with a traceback.
    message = re.sub(r"Traceback \(most recent call last\):\n( .*\n)*", "", message)
    line = next(iter(message.strip().splitlines()), type(error).__name__)
    line = re.sub(r"://[^\s'\"?]*@", "://", line)
    return re.sub(rf"^[\w ]+ Error: |{CREDENTIALS}", "", line).rstrip(".! ")[:400]
