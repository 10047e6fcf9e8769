"""`phasekeeper serve`, and what `demo` shares with it."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from phasekeeper.cli.key import data_option
from phasekeeper.cli.output import console, program
from phasekeeper.service.server import RunningService, running_service, tls_context
from phasekeeper.store.folder import DEFAULT_HOST, DEFAULT_PORT, DataFolder
from phasekeeper.version import __version__

Function = TypeVar("Function", bound=Callable[..., Any])
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OPTIONS = (
    click.option("--host", default=DEFAULT_HOST, show_default=True, help="0.0.0.0 lets other machines in."),
    click.option(
        "--port", default=DEFAULT_PORT, type=click.IntRange(0, 65535), show_default=True, help="0 takes any."
    ),
    data_option,
    click.option("--cert", type=_FILE, help="A PEM certificate, to serve https and wss."),
    click.option("--cert-key", type=_FILE, help="Its private key, if that is in a file of its own."),
)


def serving_options(function: Function) -> Function:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def key_command(data: Path | None) -> str:
    return f'{program()} key --data "{DataFolder.find(data).path}"' if data else f"{program()} key"


def _pairing_steps(service: RunningService, data: Path | None) -> list[str]:
    """The key isn't printed, since this output may go to a log or be on a shared screen."""
    return [
        "",
        "Next, get the pairing string, which holds the GM key. In another terminal, run:",
        f"  {key_command(data)}",
        "Paste it into the module in Foundry, or open it in a browser to play without Foundry.",
        f"Foundry can install the module from {service.url}/module/module.json",
    ]


def _announce(service: RunningService, folder: DataFolder, steps: list[str], exposed: bool) -> None:
    console.print(f"Phasekeeper {__version__} is listening on {service.url}", style="bold green")
    lines = [f"Fights are kept in {folder.path}", *steps]
    if exposed:
        lines += [
            "",
            "Other machines can connect, and the key travels unencrypted. On the internet, use --cert.",
        ]
    console.print("\n".join([*lines, "", "Press Ctrl+C to stop. Nothing is lost by stopping."]))


def run_service(
    host: str = DEFAULT_HOST,
    port: int = DEFAULT_PORT,
    data: Path | None = None,
    cert: Path | None = None,
    cert_key: Path | None = None,
    ready: Callable[[RunningService], Awaitable[None]] | None = None,
) -> None:
    """Serves until it is interrupted. `ready` is awaited once the service is listening, and says what to do next."""
    if cert_key and not cert:
        raise click.UsageError("--cert-key needs --cert.")
    folder = DataFolder.find(data)
    tls = tls_context(cert, cert_key) if cert else None

    async def serve() -> None:
        stop = asyncio.Event()
        with suppress(NotImplementedError, RuntimeError):  # On Windows, or off the main thread.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
        async with running_service(folder, host, port, tls) as service:
            exposed = not tls and host not in (DEFAULT_HOST, "localhost", "::1")
            _announce(service, folder, [] if ready else _pairing_steps(service, data), exposed)
            if ready:
                await ready(service)
            await stop.wait()

    # Windows' default loop stops listening for good if a client resets while it is being accepted.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serve())


@click.command("serve")
@serving_options
def command(**options: Any) -> None:
    """Run the service, for Foundry and for its own page.

    The GM key is PHASEKEEPER_KEY, or else is made once and kept in the data folder.
    """
    run_service(**options)
