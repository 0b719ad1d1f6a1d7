"""`python -m liftsql`."""

from liftsql.cli.main import main

main()
