"""The `pacsym` command. Each subcommand is imported only when it is run."""

import os
import signal
import sys
import threading
from importlib import import_module
from io import TextIOWrapper

import click

from pacsym.cli.status import BAD_INPUT, CLOSED_PIPE, INTERRUPTED, complain
from pacsym.collector import seldom_collecting
from pacsym.terms.errors import PacsymError

COMMANDS = {
    "check": "Check a claim, or the claims in .py, .jsonl and .tex files.",
    "audit": "Check the bundled sources: verdicts, errata and repairs.",
    "replay": "Check certificates with the kernel alone.",
    "export": "Write certificates as proofs that Coq checks.",
    "latex": "Print a theorem with its proof.",
    "list": "List the bundled results with their conditions.",
    "size": "Give a sample size or, given m, solve for eps or delta.",
    "compare": "Compare bounds: values, crossovers, which is smaller where.",
    "stages": "Show the sample size after each relaxation of a derivation.",
    "tighten": "Say how far each number of a claim or a result can move.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        # Here `list` is the module of that command, once it has been imported.
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"pacsym.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([*COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> None:
        # A character that the terminal lacks is spelled out, and does not end the run.
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        _unwind_on_termination(ctx)
        try:
            with seldom_collecting():
                super().invoke(ctx)
            sys.stdout.flush()
        except click.UsageError as error:
            complain(error.format_message())
            ctx.exit(BAD_INPUT)
        except PacsymError as error:
            complain(error)
            ctx.exit(BAD_INPUT)
        except BrokenPipeError:
            # Python flushes once more at exit, and would report the closed pipe then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(CLOSED_PIPE)
        except OSError as error:
            complain(f"{error.filename}: {error.strerror}" if error.filename else error)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


def _unwind_on_termination(ctx: click.Context) -> None:
    """By default SIGTERM ends Python on the spot, which would leave workers and drafts behind."""
    if threading.current_thread() is threading.main_thread():
        before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
        ctx.call_on_close(lambda: signal.signal(signal.SIGTERM, before))


@click.group("pacsym", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pacsym")
def main() -> None:
    """Derive PAC sample-size bounds symbolically, and prove or refute every step."""
