"""Frozen, validated descriptions of jobs. Every door builds one, and each option is declared here once."""
