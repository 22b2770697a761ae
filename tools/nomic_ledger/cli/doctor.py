"""The commands that take a game to a forge, and say what stands in its way there."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from nomic_ledger.cli.common import Failure, say
from nomic_ledger.forge.referee.referee import NotAttached
from nomic_ledger.forge.settings.attachment import KINDS
from nomic_ledger.forge.settings.move import MERGE_SETTINGS
from nomic_ledger.forge.setup import attaching, launching
from nomic_ledger.forge.setup.attaching import AttachmentTerms
from nomic_ledger.forge.setup.doctor import examine
from nomic_ledger.game.explain.phrases import counted
from nomic_ledger.moves import clean_handle

COLOURS = {"ok": "green", "advice": "yellow", "wrong": "red"}


def _seats(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    seats = {}
    for pair in pairs:
        written, _, login = pair.partition("=")
        if not (handle := clean_handle(written)) or not login.strip():
            raise click.BadParameter(f'Write "{pair}" as HANDLE=LOGIN.')
        seats[handle] = login.strip()
    return seats


def _with_terms(command: Callable[[AttachmentTerms], None]) -> Callable[..., None]:
    """Give a command the argument and the options that say how a game is attached."""

    @click.argument("web", metavar="ADDRESS")
    @click.option("--maintainer", "maintainers", metavar="LOGIN", multiple=True, help="Repeatable.")
    @click.option(
        "--player",
        "players",
        metavar="HANDLE=LOGIN",
        multiple=True,
        callback=_seats,
        help=f"The account of each player so far, or {attaching.NO_ACCOUNT} for none."
        " An imported roster's are used by default.",
    )
    @click.option(
        "--merge",
        type=click.Choice(list(MERGE_SETTINGS)),
        default="votes",
        help="What the referee merges by itself. By default, votes.",
    )
    @click.option(
        "--repair-approval", is_flag=True, help="A repair needs a second person's approving review."
    )
    @click.option(
        "--comments/--no-comments",
        "takes_comments",
        default=True,
        help="Whether a comment or an issue can make a move. By default, it can.",
    )
    @click.option(
        "--forge", "kind", type=click.Choice(list(KINDS)), default="github", help="By default, github."
    )
    @wraps(command)
    def with_terms(**options: Any) -> None:
        command(AttachmentTerms(**options))

    return with_terms


@click.command()
@_with_terms
def attach(terms: AttachmentTerms) -> None:
    """Play this game on the repository at ADDRESS, to which you have pushed it."""
    if not terms.maintainers:
        raise click.UsageError("Name the game's maintainers, with --maintainer LOGIN for each.")
    for line in attaching.attach(Path.cwd(), terms):
        say(line)
    say("From now on only the referee writes to the ledger, and `nomic tally` is a preview.")
    say("Next: commit everything, push, and run `nomic doctor`.")


def _confirm() -> None:
    if sys.stdin.isatty() and not click.confirm("Go on?"):
        raise Failure("Nothing was sent.")


@click.command()
@_with_terms
def launch(terms: AttachmentTerms) -> None:
    """Make the repository at ADDRESS, set it up, and play this game on it.

    NOMIC_TOKEN's account is the first maintainer. Running it again does only what is still undone.
    """
    where = launching.launch(Path.cwd(), terms, say, _confirm)
    wrong = _examine()
    say(where, bold=True)
    sys.exit(1 if wrong else 0)


@click.command()
def doctor() -> None:
    """Say which of the repository's settings are still wrong. Exit 1 if any is."""
    sys.exit(1 if _examine() else 0)


def _examine() -> int:
    """Print the doctor's report. Returns how many things are wrong."""
    wrong = 0
    try:
        for level, text in examine(Path.cwd()):
            say(f"{level.capitalize():7} {text}", fg=COLOURS[level])
            wrong += level == "wrong"
    except NotAttached as reason:
        raise Failure(str(reason)) from None
    say(f"{counted(wrong, 'thing')} to mend." if wrong else "The game is ready to play.", bold=True)
    return wrong
