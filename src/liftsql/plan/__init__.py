"""Turn a request into named steps. Nothing here knows a connection."""
