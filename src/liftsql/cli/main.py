"""The `liftsql` program."""

import gc
import signal
import sys
from inspect import Signature
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from liftsql.cli.help import help_page
from liftsql.cli.parameters import parameters
from liftsql.cli.progress import ProgressLine
from liftsql.commands import COMMANDS, Command
from liftsql.errors import LiftsqlError
from liftsql.version import __version__
from liftsql.wording import harmless

FAILED, MISUSED, INTERRUPTED = 1, 2, 130


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    # A polite kill cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    status = run(sys.argv[1:])
    # Python's last search for garbage would take a seventh of a small job's time.
    gc.freeze()
    sys.exit(status)


def run(arguments: list[str]) -> int:
    """Run a command line and return its exit status."""
    try:
        status = _app(arguments)(arguments or ["--help"], prog_name="liftsql", standalone_mode=False)
    except LiftsqlError as error:
        return _fail(str(error), FAILED)
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except OSError as error:
        return _fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}.", FAILED)
    except typer.TyperException as error:
        command = f" {arguments[0]}" if arguments[0] in COMMANDS else ""
        return _fail(f"{error.format_message()}\nSee `liftsql{command} --help`.", MISUSED)
    return int(status or 0)


def _fail(message: str, status: int) -> int:
    print("Error:", harmless(message, keep="\n"), file=sys.stderr)
    return status


class _Command(TyperCommand):
    """Shows our own help, and refuses a second value for an option where Typer would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        if asked := {option.name for option in given} & {"help", "help_all"}:
            print(help_page(COMMANDS[ctx.info_name], everything="help_all" in asked))
            raise typer.Exit
        for option in given:
            if given.count(option) > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                ctx.fail(f"{option.opts[0]} takes one value, but is given more than once. Keep one.")
        return super().parse_args(ctx, args)


def _app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(invoke_without_command=True)(_root)
    for command in COMMANDS.values():
        # Only the command that is called pays for building its options.
        callback = _callback(command) if arguments[:1] == [command.name] else lambda: None
        app.command(command.name, cls=_Command, help=command.help, short_help=command.help)(callback)
    return app


def _root(
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Association rules you can trust, computed where the data lives."""
    if version:
        print(f"liftsql {__version__}")
        raise typer.Exit


def _callback(command: Command) -> Any:
    def callback(help_all: bool, **options: Any) -> None:
        request = command.request_type(**options)
        with ProgressLine() as progress:
            _, summary = command.perform(request, sys.stdout, progress)
        sys.stdout.flush()
        for note in summary.notes:
            print(harmless(note), file=sys.stderr)

    declared = parameters(command.request_type)
    callback.__signature__ = Signature(declared)  # type: ignore[attr-defined]
    callback.__annotations__ = {parameter.name: parameter.annotation for parameter in declared}
    return callback
