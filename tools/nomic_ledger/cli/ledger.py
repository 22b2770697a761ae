"""The commands that add to the ledger, read it and check it."""

import json
import sys
from pathlib import Path

import click

from nomic_ledger.cli.common import (
    clock,
    describing,
    lasting_now_option,
    now_option,
    progress,
    say,
    say_line,
    time_option,
)
from nomic_ledger.cli.report import print_report
from nomic_ledger.game.explain.export import public_state
from nomic_ledger.game.explain.phrases import counted, proposal_name, value_in_words
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.state import State, fields_of
from nomic_ledger.game.play.standings import standings
from nomic_ledger.game.state.errors import listed
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.steps import open_game
from nomic_ledger.ledger.journal import Tampered
from nomic_ledger.ledger.ledger import Ledger, state_at
from nomic_ledger.operations import tally as tallying

ENTRIES_BETWEEN_REPORTS = 10_000


@click.command()
@lasting_now_option
def tally(now: str) -> None:
    """Record new moves, run due deadlines, and rewrite the pages."""
    report = tallying.tally(Path.cwd(), now, progress)
    if report.is_preview:
        say(f"This is a preview: the game is played at {report.ledger.state['_forge']['web']}.", dim=True)
    with describing():
        print_report(report)
    for warning in report.secret_warnings:
        say_line(f"Warning: {warning}", fg="yellow")


@click.command()
@now_option
def check(now: str) -> None:
    """Say what a tally would do. Exit 1 if a move would be void."""
    report = tallying.check(Path.cwd(), now, progress, clock())
    with describing():
        print_report(report)
    sys.exit(1 if report.void else 0)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the whole state as JSON.")
@click.option(
    "--at", metavar="TIME", callback=time_option, help="After the last entry at or before this time."
)
def state(as_json: bool, at: str | None) -> None:
    """Print the state of the game."""
    current = state_at(Path.cwd(), at) if at else Ledger.open(Path.cwd()).state
    if as_json:
        click.echo(json.dumps(public_state(current), indent=2, ensure_ascii=False))
    else:
        _print_state(current)


def _print_state(current: State) -> None:
    game = open_game(current, "")
    fields = [name for name, field in game.book.fields["player"].items() if not field.hidden]
    totals = [
        counted(len(current["players"]), "player"),
        counted(len(current["rules"]), "rule"),
        counted(len(current["proposals"]), "proposal"),
    ]
    say(", ".join(totals), bold=True)
    for handle in standings(game):
        player = current["players"][handle]
        values = ", ".join(f"{name} {value_in_words(fields_of(player)[name])}" for name in fields)
        say_line(f"  {handle}{'' if player['active'] else ' (left)'}: {values}")
    for slug in current["_undecided"]:
        record = current["proposals"][slug]
        until = (
            f" until {readable(record['closes'])}" if record["status"] == "open" and record["closes"] else ""
        )
        say_line(f"{record['status'].capitalize()}{until}: {proposal_name(current, slug)} (proposals/{slug})")
    for expected in current["_expected"].values():
        inputs = "".join(f" {key}={value_in_words(value)}" for key, value in expected["inputs"].items())
        by = f", by {readable(expected['by'])}" if expected["by"] else ""
        say_line(f"Waiting on {expected['player']}: {expected['move']}{inputs}{by}")
    if current["winners"]:
        say(f"Winners: {', '.join(current['winners'])}")


def _report_progress(entry: Entry) -> None:
    if entry["n"] % ENTRIES_BETWEEN_REPORTS == 0:
        click.echo(f"Replayed {entry['n']:,} entries, up to {readable(entry['at'])}…", err=True)


@click.command()
@click.option("--forge", "with_forge", is_flag=True, help="Check the receipts against the forge too.")
def verify(with_forge: bool) -> None:
    """Replay the whole ledger. Exit 1 if it or a page was tampered with."""
    from nomic_ledger.forge.verifying import verify_with_receipts  # slow to import

    try:
        result, receipts = verify_with_receipts(Path.cwd(), with_forge, progress, _report_progress)
    except Tampered as error:
        say(error, fg="red")
        sys.exit(1)
    for path in result.waiting:
        say_line(f"Waiting for a tally: {path}")
    for number, release, differences in result.ledger.judged_otherwise:
        path, line = result.ledger.journal.place_of(number)
        cause = f"The effects of entry {number} are not those that the rules give today"
        say_line(
            f"{path}:{line}: {cause}: {listed(differences, 'and')}. Release {release} wrote it.", fg="yellow"
        )
    if result.ledger.judged_otherwise:
        say("Those entries stand. Where the engine's changelog gives no cause for one, suspect a forgery.")
    for problem in result.problems:
        say_line(problem, fg="red")
    for notice in result.notices:
        say_line(f"Note: {notice}", fg="yellow")
    if result.problems:
        say("The files above are wrong, though the ledger itself is sound.")
        sys.exit(1)
    entries = counted(result.ledger.journal.count, "entry", "entries")
    but = " but for those above" if result.ledger.judged_otherwise else ""
    say(f"Verified {entries}: the chain holds, the rules agree{but}, and every page matches.", bold=True)
    if receipts:
        say(receipts)
