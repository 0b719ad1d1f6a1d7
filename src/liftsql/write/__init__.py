"""Where a result can go: a frame, text, a file or a table."""
