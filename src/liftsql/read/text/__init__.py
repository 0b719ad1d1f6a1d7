"""Delimited text: its encoding, its dialect, and a scan of it that can't misread."""
