"""The errors that a user can cause and mend."""


class LiftsqlError(ValueError):
    """A mistake in the request or the data. The message names the cause and the fix."""


class LimitError(LiftsqlError):
    """The job would pass a stated limit."""
