"""Load the files in `sql/`, bind names and values, and render them for a dialect."""
