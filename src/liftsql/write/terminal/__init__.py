"""How answers look on a terminal. Each view is a module with `show(console, answer)`."""
