"""The commands that take a game to a forge."""

import sys
from pathlib import Path

import click

from nomic_ledger.cli.common import Failure, counted, say
from nomic_ledger.forge.referee.referee import NotAttached
from nomic_ledger.forge.settings.attachment import KINDS
from nomic_ledger.forge.settings.move import MERGE_SETTINGS
from nomic_ledger.forge.setup import attaching
from nomic_ledger.forge.setup.doctor import examine
from nomic_ledger.game.model.forge import ForgeSettings, MergeSetting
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


@click.command()
@click.argument("address")
@click.option(
    "--maintainer", "maintainers", metavar="LOGIN", multiple=True, required=True, help="Repeatable."
)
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
@click.option("--repair-approval", is_flag=True, help="A repair needs a second person's approving review.")
@click.option(
    "--comments/--no-comments",
    default=True,
    help="Whether a comment or an issue can make a move. By default, it can.",
)
@click.option("--forge", "kind", type=click.Choice(list(KINDS)), default="github", help="By default, github.")
def attach(
    address: str,
    maintainers: tuple[str, ...],
    players: dict[str, str],
    merge: MergeSetting,
    repair_approval: bool,
    comments: bool,
    kind: str,
) -> None:
    """Play this game on the repository at ADDRESS."""
    settings = ForgeSettings(merge=merge, repair_approval=repair_approval)
    entry, seated = attaching.attach(Path.cwd(), address, kind, maintainers, players, settings, comments)
    say(f"{entry['details']['summary']}. As set, {MERGE_SETTINGS[merge]}.", bold=True)
    for handle in (handle for handle in seated if handle not in players):
        say(f"{handle} plays from the account {seated[handle]}, as the roster says.")
    say("From now on only the referee writes to the ledger, and `nomic tally` is a preview.")
    say("Next: commit everything, push, and run `nomic doctor`.")


@click.command()
def doctor() -> None:
    """Say which of the repository's settings are still wrong. Exit 1 if any is."""
    wrong = 0
    try:
        for level, text in examine(Path.cwd()):
            say(f"{level.capitalize():7} {text}", fg=COLOURS[level])
            wrong += level == "wrong"
    except NotAttached as reason:
        raise Failure(str(reason)) from None
    say(f"{counted(wrong, 'thing')} to mend." if wrong else "The game is ready to play.", bold=True)
    sys.exit(1 if wrong else 0)
