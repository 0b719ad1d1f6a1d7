"""The tables of `track`: their format, the counting that fills them, and the slices read from them."""
