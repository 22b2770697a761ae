"""The command that brings in a game which is already being played."""

import re
import sys
import textwrap
from dataclasses import replace
from pathlib import Path

import click

from nomic_ledger.cli.common import Failure, lasting_now_option, say, say_line
from nomic_ledger.cookbook.house_rules import add_house_rules, with_blanks
from nomic_ledger.game.explain.phrases import counted
from nomic_ledger.importing.assembly import LEFTOVER_PAGE, added_number, assemble, field_names, leftover_pages
from nomic_ledger.importing.choosing import Choices
from nomic_ledger.importing.headings import pattern_of
from nomic_ledger.importing.model import Findings, FoundRule, Leftover, Unclear
from nomic_ledger.importing.roster import Roster, read_roster
from nomic_ledger.importing.rules import read_rules
from nomic_ledger.moves import Problem
from nomic_ledger.operations.new_game import found_in_memory, new_game


def _pattern(context: click.Context, option: click.Parameter, text: str | None) -> re.Pattern[str] | None:
    try:
        return None if text is None else pattern_of(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def _pairs(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("Write it as NAME=VALUE.")
    return {name: value for name, _, value in (pair.partition("=") for pair in pairs)}


def _ask(question: str, answers: int) -> int:
    say(question)
    answer: int = click.prompt(
        "Which reading is right? Ctrl-C creates nothing", type=click.IntRange(1, answers)
    )
    return answer


@click.command("import")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--rules",
    "source",
    required=True,
    type=click.Path(exists=True, path_type=Path),
    help="A document (text, Markdown, wiki, .docx, .html), a spreadsheet, or a folder of rule files.",
)
@click.option(
    "--roster",
    "roster_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The players and their scores: CSV, .xlsx, .ods, or a document with tables.",
)
@click.option(
    "--score",
    metavar="COLUMN",
    help="The heading of the roster's score, if that is unclear, or `none`.",
)
@click.option("--sheet", "sheets", metavar="NAME", multiple=True, help="Read only this sheet of the roster.")
@click.option(
    "--publish",
    "public",
    metavar="WHAT",
    multiple=True,
    help="Keep an address, or a column of the roster, that would be left out as private. Repeat it.",
)
@click.option("--refuse-contacts", is_flag=True, help="Create nothing if the roster holds contact details.")
@click.option(
    "--next-proposal",
    type=click.IntRange(1, 99_999_999),
    default=1,
    metavar="N",
    help="The number of the first proposal that is made here.",
)
@click.option(
    "--heading",
    metavar="PATTERN",
    callback=_pattern,
    help="The line that starts a rule, as in 'Law {number}: {title}', if it is not found by itself.",
)
@click.option(
    "--reading", type=click.IntRange(1), metavar="N", help="Choose among the readings that a refusal shows."
)
@click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_pairs,
    help="Choose a setting of the rule that the import adds, or fill in a recipe. Repeat it.",
)
@click.option(
    "--with",
    "recipes",
    metavar="RECIPE",
    multiple=True,
    help="Start with a recipe of the cookbook. Repeat it.",
)
@click.option("--name", help="The game's name. By default, the folder's.")
@click.option("--dry-run", is_flag=True, help="Show what was found, and create nothing.")
@lasting_now_option
def import_(
    folder: Path,
    source: Path,
    roster_file: Path | None,
    score: str | None,
    sheets: tuple[str, ...],
    public: tuple[str, ...],
    refuse_contacts: bool,
    next_proposal: int,
    heading: re.Pattern[str] | None,
    reading: int | None,
    settings: dict[str, str],
    recipes: tuple[str, ...],
    name: str | None,
    dry_run: bool,
    now: str,
) -> None:
    """Found a game in FOLDER on the rules and players that a group already has."""
    if score and not roster_file:
        raise click.UsageError("--score names a column of the roster, so give --roster as well.")
    findings = Findings(public=tuple(each.strip().lower() for each in public))
    try:
        rules = read_rules(source, findings, Choices(heading, reading, _ask if sys.stdin.isatty() else None))
        in_rules = len(findings.contacts)
        roster = read_roster(roster_file, findings, score, sheets) if roster_file else Roster()
        if refuse_contacts:
            remedy = "Take that out of the file."
            findings.problems += [replace(each, remedy=remedy) for each in findings.contacts[in_rules:]]
    except Unclear as error:
        findings.problems.append(error.problem)
    if findings.problems:
        faults = "\n".join(map(str, findings.problems))
        raise Failure(f"Nothing was created. The files have these faults:\n{faults}")

    house_rules, settings = with_blanks(recipes, settings)
    ruleset = assemble(rules, roster, next_proposal, settings)
    game, _ = found_in_memory(ruleset, now, name or folder.name)
    if dry_run:
        add_house_rules(game, house_rules)  # to refuse what the real run would
    else:
        pages = leftover_pages(findings.leftovers)
        for warning in new_game(folder, ruleset, now, name, recipes=house_rules, own_pages=pages):
            say(f"Warning: {warning}", fg="yellow")

    _show_rules(rules)
    _show_roster(roster)
    _show_findings(findings)
    say(f"\nThe import adds Rule {added_number(rules)}, whose settings --set can choose:", bold=True)
    say(textwrap.indent(game.state["rules"][str(added_number(rules))]["text"], "    "))
    say(f"\nThe next proposal is number {next_proposal}.")
    if dry_run:
        say("This was a dry run, so nothing was created.", bold=True)
    else:
        say(f"Founded a game in {folder}. Next: go there, and run `nomic serve` to see it.", bold=True)


def _show_rules(rules: dict[int, FoundRule]) -> None:
    say(f"Found {counted(len(rules), 'rule')}.", bold=True)
    section = ""
    for rule in rules.values():
        if rule.section != section:
            section = rule.section
            say_line(f"  Section: {section or 'none'}")
        facts = [f"{mark}: {value}" for mark, value in rule.marks.items()]
        facts += [f"line {rule.line}", counted(len(rule.text.split()), "word")]
        facts += [f"subrule of {rule.parent.label}"] if rule.parent else []
        facts += [f"with {part}" for part, text in (("history", rule.history), ("notes", rule.notes)) if text]
        say_line(f"    Rule {rule.label}/{rule.amendment}  {rule.title}  ({', '.join(facts)})")


def _show_roster(roster: Roster) -> None:
    if not roster.handles:
        return
    say(f"\nFound {counted(len(roster.handles), 'player')}.", bold=True)
    names = field_names("player", (column.heading for column in roster.columns))
    for handle in roster.handles:
        facts = ["inactive"] if handle in roster.idle else []
        facts += [f"login {roster.logins[handle]}"] if handle in roster.logins else []
        facts += [f"{names[c.heading]} {c.values[handle]}" for c in roster.columns if handle in c.values]
        say_line(f"    {handle}  {', '.join(facts)}".rstrip())
    if roster.score:
        say_line(f"The standings are ordered by `{names[roster.score.heading]}`.")
    else:
        say_line("No column holds a score.")


def _show_findings(findings: Findings) -> None:
    kept = [leftover for leftover in findings.leftovers if leftover.is_kept]
    dropped = [leftover for leftover in findings.leftovers if not leftover.is_kept]
    _show_leftovers(f"This text belongs to no rule. The game keeps it in {LEFTOVER_PAGE}.", kept)
    _show_leftovers("This is part of no rule and no player, and was left out.", dropped)
    _show_notices("Everyone can read a game, so these contact details were left out:", findings.contacts)
    _show_notices("Check these:", findings.notices)


def _show_leftovers(heading: str, leftovers: list[Leftover]) -> None:
    if leftovers:
        say(f"\n{heading}", bold=True)
    for leftover in leftovers:
        say_line(f"  {leftover.path}:{leftover.line}:")
        say(textwrap.indent(leftover.text, "    | ", lambda line: True))


def _show_notices(heading: str, notices: list[Problem]) -> None:
    if notices:
        say(f"\n{heading}", bold=True)
    for notice in dict.fromkeys(notices):
        say_line(f"  {notice}", fg="yellow")
