"""The `phasekeeper` command. Each subcommand is imported only when it is run."""

import multiprocessing
import signal
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from phasekeeper import ctrl_c
from phasekeeper.cli.output import UNUSABLE, forgive_streams, print_error
from phasekeeper.engine.refusal import Refusal
from phasekeeper.version import __version__

#: Command `some-name` is `command` in `cli/some_name.py`.
_COMMANDS = (
    "demo",
    "open",
    "serve",
    "key",
    "encounters",
    "install-module",
    "launcher",
    "doctor",
    "new",
    "check",
    "map",
    "odds",
    "simulate",
    "balance",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        with ctrl_c.ending_at_once():
            command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, *rest = args
        if name == "help" and not rest:
            click.echo(ctx.get_help())
            ctx.exit()
        if name == "help":
            name, rest = rest[0], ["--help"]
        if name not in _COMMANDS and (guesses := get_close_matches(name.lower(), _COMMANDS, n=1)):
            ctx.fail(f"No such command {name!r}. Did you mean {guesses[0]!r}?")
        return super().resolve_command(ctx, [name, *rest])

    def invoke(self, ctx: click.Context) -> Any:
        forgive_streams()
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            # A second press would only cut the tidying short.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            for worker in multiprocessing.active_children():
                worker.kill()
            ctx.exit(ctrl_c.INTERRUPTED)
        except BrokenPipeError:
            raise
        except (Refusal, OSError) as error:
            print_error(error)
            ctx.exit(UNUSABLE)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="phasekeeper")
def main() -> None:
    """Runs tabletop combat, in Foundry VTT or without it. Start with: phasekeeper demo"""
