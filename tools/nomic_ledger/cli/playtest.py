"""The command that looks for what would break a game."""

import json
import sys
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

import click

from nomic_ledger.cli.common import Failure, say
from nomic_ledger.game.explain.phrases import counted
from nomic_ledger.game.state.errors import Unfit, rules_label
from nomic_ledger.game.state.lookups import slug_of
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.submissions import Submission
from nomic_ledger.instructions import as_read
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import read_file
from nomic_ledger.moves import read_move
from nomic_ledger.playtest import findings
from nomic_ledger.playtest.adoption import Subject, VoidProposal
from nomic_ledger.playtest.findings import WORK, PlaytestResult
from nomic_ledger.playtest.script import ScriptLine

LONGEST_RUN = 5  # of like moves, shown in full
HEADINGS = {
    "fault": ("Rule code that faults", "red"),
    "deadlock": ("Deadlock", "red"),
    "win": ("Ways to win, shortest first", "yellow"),
    "unopposed": ("Adopted with no vote in favour", "yellow"),
    "unused": ("Never used", None),
}


@click.command()
@click.argument("proposal", required=False)
@click.option("--seed", type=int, default=0, help="Another seed plays other games.")
@click.option(
    "--effort",
    type=click.IntRange(1, 10_000),
    default=100,
    metavar="PERCENT",
    help="How much to play, against the default of 100.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON, with their move files.")
def playtest(proposal: str | None, seed: int, effort: int, as_json: bool) -> None:
    """Play many short games on a copy, and report what would break this one.

    PROPOSAL is adopted first. Give its folder's name, its number, or the path of its file.
    """
    ledger = Ledger.open(Path.cwd())
    ledger.require_known_semantics()
    subject = None if proposal is None else _subject(ledger, proposal)
    work = WORK * effort // 100
    with click.progressbar(
        length=work, label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        try:
            result = findings.playtest(ledger.state, ledger.index.at, subject, seed, work, bar.update)
        except VoidProposal as void:
            raise Failure(f"{proposal} would be void, so there is nothing to play. {void}") from None
    if as_json:
        click.echo(json.dumps(asdict(result), indent=2, ensure_ascii=False))
    else:
        _print(result, seed)


def _subject(ledger: Ledger, name: str) -> Subject:
    try:
        return Subject(slug_of(ledger.state, name))
    except Unfit as unknown:
        places = (Path(name), Path(name, "proposal.md"), Path("proposals", name, "proposal.md"))
        file = next((place.resolve() for place in places if place.is_file()), None)
        if file is None:
            raise Failure(f"{unknown} Or give the path of a proposal's file.") from None
    in_place = file.parent.parent == (ledger.root / "proposals").resolve() and file.name == "proposal.md"
    slug = file.parent.name if in_place else None
    move = read_move(f"proposals/{slug or 'draft'}/proposal.md", read_file(file.parent, file.name) or b"")
    if move.problems:
        faults = (f"{name}:{problem.line}: {problem.cause} {problem.remedy}" for problem in move.problems)
        raise Failure("\n".join(faults))
    if slug in ledger.state["proposals"] and ledger.index.knows(move.path, move.digest):
        return Subject(slug)
    read = as_read(ledger.state, Submission(move, ledger.index.at, is_maintainer=False))
    if advice := next((each["advice"] for each in read.reading if each["kind"] == "unread"), None):
        say(f"Its words were not all understood, so it changes no rule. {advice}", fg="yellow", err=True)
    return Subject(slug, move.player, read.move.fields)


def _print_script(script: list[ScriptLine]) -> None:
    """Prints every move, but for the middle of a long run of one kind."""
    for (kind, is_decisive), group in groupby(script, lambda line: (line.get("move"), "decisive" in line)):
        lines = [f"{readable(line['at'])}  {line['words']}" for line in group]
        if len(lines) > LONGEST_RUN:
            lines[2:-1] = [f"… {len(lines) - 3:,} more {kind} moves, which --json gives …"]
        for line in lines:
            if is_decisive:
                say(f"    > {line}  (the decisive move)", bold=True)
            else:
                say(f"      {line}", dim=True)


def _print(result: PlaytestResult, seed: int) -> None:
    for note in result.notes:
        say(f"Note: {note}\n", fg="yellow")
    for kind, (heading, colour) in HEADINGS.items():
        found = [finding for finding in result.findings if finding.kind == kind]
        say(heading if found else f"{heading}: none found", bold=True, fg=colour if found else None)
        for finding in found:
            say(f"  {finding.summary}" + (f"  [{rules_label(finding.rules)}]" if finding.rules else ""))
            _print_script(finding.moves)
        say()
    tried = result.tried
    say(
        f"Played {counted(tried.games, 'game')} with seed {seed}: {counted(tried.moves, 'move')} tried, "
        f"{tried.accepted:,} accepted. {tried.statements_run:,} of {counted(tried.statements, 'statement')} "
        "of rule code ran. What was not found may still be there.",
        bold=True,
    )
