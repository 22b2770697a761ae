"""The `nomic` command."""

import gc
import io
import os
import sys
from importlib import import_module
from keyword import iskeyword

import click

from nomic_ledger.cli.common import Failure
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.roomy_stack import on_roomy_stack

# Each command's module, which is imported only when it is needed: MkDocs alone takes longer than a tally.
COMMANDS = {
    "new": "new",
    "import": "importing",
    "tally": "ledger",
    "check": "ledger",
    "state": "ledger",
    "verify": "ledger",
    "playtest": "playtest",
    "build": "site",
    "serve": "site",
    "join": "writing",
    "propose": "proposing",
    "vote": "writing",
    "move": "writing",
    "demo": "demo",
    "upgrade": "upgrade",
    "launch": "doctor",
    "found": "template",
    "host": "host",
    "attach": "doctor",
    "doctor": "doctor",
    "referee": "referee",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if any(word.encode(errors="replace").decode() != word for word in args):
            raise Failure("An argument is not valid UTF-8. Set your terminal to UTF-8, and type it again.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Unusable as error:
            raise Failure(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            file = error.filename2 or error.filename
            where = f"{os.fsdecode(file)}: " if file else ""
            raise Failure(
                f"{where}{error.strerror or error}. Mend that, and run the command again."
            ) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nomic-ledger")
def nomic() -> None:
    """Play Nomic in a git repository. Commands work on the game in the current folder."""


def main() -> None:
    if sys.getfilesystemencoding() != "utf-8":  # the ledger holds file names, which no locale may alter
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(200_000, 50)  # a long game is millions of small objects, and next to no cycles
    try:
        on_roomy_stack(lambda: nomic(prog_name="nomic"))
    finally:
        gc.freeze()  # the system frees them all faster than a last collection would
