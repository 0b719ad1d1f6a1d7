"""`audit`: what is in the data, and what would distort the rules."""

from liftsql.analyses.audit import run as run
