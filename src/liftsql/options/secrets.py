"""An option's value as others may read it, in a report or a table of runs."""

import os
import re

from liftsql.filenames import is_query

ADDRESSES = ("source", "db", "catalog", "recount")
# An address whose parts are beyond doubt. The password is not captured, nor are the parameters.
_PLAIN_ADDRESS = re.compile(
    r"(?:(?P<user>[\w.%-]+)(?::[^@/?]*)?@)?(?P<place>[\w.-]*(?::\d+)?(?:/[\w.%*=-]*)*)(?:[?;][^@]*)?"
)
# In any other text: an address's user and query, and a connection string's password.
_SECRET = re.compile(r"(?<=://).*@|(?<=\?)\w[\w-]*=.*|(?<=password=).*", re.IGNORECASE | re.DOTALL)


def without_secrets(option: str, value: str | os.PathLike[str]) -> str:
    text = os.fspath(value)
    scheme, mark, rest = text.partition("://")
    if option not in ADDRESSES or not mark or is_query(text):
        return _SECRET.sub("***", text)
    if (parts := _PLAIN_ADDRESS.fullmatch(rest)) is None:
        return f"{scheme}://..."
    # A file's URL may have a token or a key in the user's place.
    user = f"{parts['user']}@" if parts["user"] and option == "db" else ""
    return f"{scheme}://{user}{_SECRET.sub('***', parts['place'])}"
