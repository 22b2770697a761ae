"""What the commands share: the clock, progress, and printing players' text safely."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, TypeVar

import click

from nomic_ledger import unforeseen
from nomic_ledger.game.state.times import DAY, later, readable, stamp
from nomic_ledger.moves import parse_time
from nomic_ledger.moves.characters import reveal

Item = TypeVar("Item")
Command = TypeVar("Command", bound=Callable[..., None])
NOW_HELP = "Use this time in place of the clock."
LONG_WORK = 500
DAYS_AHEAD_UNASKED = 90


class Failure(click.ClickException):
    """A wrong call, or a game that cannot be used."""

    exit_code = 2

    def format_message(self) -> str:
        return reveal(self.message)


def time_option(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    try:
        return None if text is None else parse_time(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def clock() -> str:
    return stamp(datetime.now(UTC))


now_option = click.option(
    "--now",
    metavar="TIME",
    callback=lambda context, option, text: time_option(context, option, text) or clock(),
    help=NOW_HELP,
)


def _lasting_time(context: click.Context, option: click.Parameter, text: str | None) -> str:
    """Read --now, and refuse a time far ahead: a mistyped year would close every vote for good."""
    now = time_option(context, option, text) or clock()
    if now > later(clock(), DAYS_AHEAD_UNASKED * DAY) and not context.meta["force"]:
        danger = f"{readable(now)} is far ahead of the clock, and the game's time never goes back."
        if not (sys.stdin.isatty() and click.confirm(f"{danger} Go on?", err=True)):
            raise Failure(f"Nothing was changed. {danger} If you mean it, add --force.")
    return now


def lasting_now_option(command: Command) -> Command:
    """--now and --force, for a command that writes the time into the ledger or a move."""
    force = click.option(
        "--force",
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=lambda context, option, is_forced: context.meta.update(force=is_forced),
        help=f"Allow a time more than {DAYS_AHEAD_UNASKED} days ahead of the clock.",
    )
    now = click.option("--now", metavar="TIME", callback=_lasting_time, help=NOW_HELP)
    return now(force(command))


def say(text: object = "", **style: Any) -> None:
    """Print text in which no control character can drive the terminal."""
    click.secho(reveal(str(text)), **style)


def say_line(text: object, **style: Any) -> None:
    """Print one line, so that players' text in it cannot start another that passes for the engine's."""
    say(" ↵ ".join(str(text).splitlines()), **style)


@contextmanager
def describing() -> Iterator[None]:
    """Survive a failure to describe work that is already done."""
    try:
        yield
    except BrokenPipeError:
        raise
    except Exception as error:
        unforeseen.report_caught(error, "Describing the entries")
        say("The work is done, but not all of it can be described.", fg="yellow")


def progress(items: list[Item], description: str) -> Iterable[Item]:
    if len(items) < LONG_WORK:
        return items
    if not sys.stderr.isatty():
        click.echo(f"{description}: {len(items):,}…", err=True)
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, console=Console(stderr=True), transient=True)
