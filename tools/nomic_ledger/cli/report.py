"""Print what a tally did, or what it would do. No line that a player wrote can start a line of ours."""

from dataclasses import replace

from nomic_ledger.cli.common import counted, say_line
from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.clashes import Clash, clashes_of
from nomic_ledger.game.explain.headlines import headline
from nomic_ledger.game.explain.phrases import clipped
from nomic_ledger.game.explain.preview import ChangesPreview, preview_changes
from nomic_ledger.game.explain.words import MAX_LINE, Line, describe
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.play.deadlines import CLOSES
from nomic_ledger.game.state.lookups import name_of_version
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.steps import problems_of
from nomic_ledger.instructions import Account, account_of
from nomic_ledger.moves import read_move
from nomic_ledger.pages.previews import MAX_REVIEWS, previews_of
from nomic_ledger.pages.wording import change_in_words, rule_diff
from nomic_ledger.tally import Report

DIFF_COLOURS = {"+": "green", "-": "red"}
MAX_DIFF_LINES = 2_000


def print_report(report: Report) -> None:
    game, is_preview = report.ledger.game, report.is_preview
    if left_out := report.count - len(report.entries):
        say_line(f"({counted(left_out, 'earlier entry', 'earlier entries')} not shown.)", dim=True)
    last_versions = {entry["proposal"]: entry["n"] for entry in report.entries if _proposes(entry)}
    previews = _previews(report, list(last_versions))
    for entry in report.entries:
        print_entry(game, entry, is_preview, _unrecorded_body(report, entry))
        slug = entry.get("proposal", "")
        if last_versions.get(slug) == entry["n"] and slug in previews:
            print_changes(game, slug, in_full=is_preview, preview=previews[slug], account=account_of(entry))
    for notice in report.notices:
        say_line(f"Note: {notice}", fg="yellow")
    say_line(_summary(report), bold=True)


def _unrecorded_body(report: Report, entry: Entry) -> str:
    """The words of a void proposal, which only its file has."""
    if not entry.get("void") or "reading" not in entry:
        return ""
    move = read_move(entry["move"]["path"], report.ledger.read_file(entry["move"]["path"]) or b"")
    return move.body if move.digest == entry["move"]["digest"] else ""


def _proposes(entry: Entry) -> bool:
    return entry["kind"] == "move" and entry["move"]["kind"] == "propose" and not entry.get("void")


def _previews(report: Report, slugs: list[str]) -> dict[str, ChangesPreview]:
    """Those of the new proposals. A check also tries each in simulated play."""
    if not slugs:
        return {}
    from nomic_ledger.playtest.hindsight import before_deciding  # slow to import, and seldom needed

    game, prospects = report.ledger.game, previews_of(report.ledger).prospects
    found = {
        slug: replace(each.today, warnings=each.warnings) for slug, each in prospects.items() if slug in slugs
    }
    to_review = set(slugs[-MAX_REVIEWS:] if report.is_preview else ())
    for slug in to_review & found.keys():
        found[slug] = _reviewed(game, slug, prospects[slug].clashes)
    # A check may run past a new proposal's close, and still owes its author the diffs and the warnings.
    for slug, then in before_deciding(
        game.state, report.entries, to_review - game.state["_undecided"].keys()
    ):
        found[slug] = _reviewed(then, slug, clashes_of(then, slug))
    return found


def print_entry(game: Game, entry: Entry, is_preview: bool, body: str = "") -> None:
    colour = "red" if entry.get("void") or "fault" in entry else None
    say_line(f"{readable(entry['at'])}  {headline(entry, game.state, is_preview)}", bold=True, fg=colour)
    if entry["kind"] == "deadline" and (fault := entry.get("fault")):
        say_line(
            "  Rule code faulted, so this was taken back. A maintainer's repair tries it again.", fg="red"
        )
        if entry["deadline"]["event"] != CLOSES:  # a close gives its fault as the proposal's reason
            say_line(f"  {fault['where']}, line {fault['line']}: {fault['message']}", fg="red")
    for line in describe(entry["effects"], game.state, is_preview):
        _print_line(line, "  ")
    for problem in problems_of(entry):
        say_line(f"  {'' if entry.get('void') else 'Void: '}{problem}", fg="red")
    for note in account_of(entry, body).notes:
        colour = "yellow" if note.is_warning else None
        say_line(f"  {note.heading}:", fg=colour)
        if note.quote:
            say_line(f"    > {note.quote}")
        if note.advice:
            say_line(f"    {note.advice}", fg=colour)


def _print_line(line: Line, indent: str) -> None:
    say_line(f"{indent}{line.text}" + ("" if line.rule is None else f"  [Rule {line.rule}]"))


def _reviewed(game: Game, slug: str, clashes: list[Clash]) -> ChangesPreview:
    from nomic_ledger.playtest.review import review

    warnings = review(game, slug) + [clash.words for clash in clashes]
    return replace(preview_changes(game, slug), warnings=warnings)


def print_changes(
    game: Game,
    slug: str,
    in_full: bool,
    preview: ChangesPreview | None = None,
    account: Account | None = None,
) -> None:
    preview = preview or (
        _reviewed(game, slug, clashes_of(game, slug)) if in_full else preview_changes(game, slug)
    )
    if in_full:
        for number, change in enumerate(game.state["proposals"][slug]["changes"], start=1):
            words = change_in_words(change)
            say_line(f"  Change {number}: {clipped(words.summary, MAX_LINE)}")
            # The diffs below show the rest, unless the changes cannot apply.
            for passage in words.passages if "run" in change or not preview.applies else ():
                say_line(f"    {passage.label}:")
                _print_some([f"| {line}" for line in passage.text.splitlines()])
        if preview.lines:
            say_line("  Adopted today, it would do this:")
        for line in preview.lines:
            _print_line(line, "    ")
        for index, made in enumerate(preview.rule_changes):
            say_line(f"  Rule {name_of_version(made.after or made.before, made.number)}:")
            if account and (instruction := account.instruction(index)):
                say_line(f"    > {instruction}")
            _print_some(rule_diff(made.before, made.after).splitlines())
    for warning in preview.warnings:
        say_line(f"  Warning: {warning}", fg="yellow")


def _print_some(lines: list[str]) -> None:
    """Lines of players' text, each behind a mark of ours."""
    for line in lines[:MAX_DIFF_LINES]:
        say_line(f"    {'|' + line[1:] if line.startswith(' ') else line}", fg=DIFF_COLOURS.get(line[:1]))
    if len(lines) > MAX_DIFF_LINES:
        say_line(f"    ({counted(len(lines) - MAX_DIFF_LINES, 'more line')} not shown.)", dim=True)


def _summary(report: Report) -> str:
    if not report.count and not report.pages:
        return "Nothing to record."
    entries = counted(report.count, "entry", "entries")
    void = f", {len(report.void):,} with a void move" if report.void else ""
    if report.is_preview:
        return f"A tally would record {entries}{void}. Nothing was changed."
    return f"Recorded {entries}{void}, and wrote {counted(len(report.pages), 'page')}."
