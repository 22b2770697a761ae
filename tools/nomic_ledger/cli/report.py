"""Print what a tally did, or what it would do. No line that a player wrote can start a line of ours."""

from collections.abc import Iterable
from dataclasses import replace

from nomic_ledger.cli.common import say_line
from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.clashes import Clash, clashes_of
from nomic_ledger.game.explain.phrases import counted
from nomic_ledger.game.explain.preview import ChangesPreview, preview_changes
from nomic_ledger.game.explain.words import draws_in
from nomic_ledger.game.model.entries import Entry, accepted_move
from nomic_ledger.game.state.times import readable
from nomic_ledger.moves import digest
from nomic_ledger.operations.tally import Report
from nomic_ledger.report import blocks, views
from nomic_ledger.report.blocks import Block
from nomic_ledger.report.previews import MAX_REVIEWS, prospects_of

DIFF_COLOURS = {"+": "green", "-": "red"}
MAX_DIFF_LINES = 2_000
AFTER_A_DRAW = "A draw that is yet to be recorded comes before this, so the tally may give other figures."


def print_report(report: Report) -> None:
    game, is_preview = report.ledger.game, report.is_preview
    if left_out := report.count - len(report.entries):
        say_line(f"({counted(left_out, 'earlier entry', 'earlier entries')} not shown.)", dim=True)
    proposing = (entry for entry in report.entries if accepted_move(entry) == "propose")
    last_versions = {entry["proposal"]: entry["n"] for entry in proposing}
    previews = _previews(report, list(last_versions))
    follows_a_draw = False
    for entry in report.entries:
        print_entry(game, entry, is_preview, _unrecorded_file(report, entry))
        if follows_a_draw:
            say_line(f"  {AFTER_A_DRAW}", dim=True)
        follows_a_draw |= is_preview and draws_in(entry["effects"])
        slug = entry.get("proposal", "")
        if last_versions.get(slug) == entry["n"] and slug in previews:
            _print(views.of_proposal(game.state, entry, previews[slug]) if is_preview else [])
            _print(blocks.warnings(previews[slug].warnings))
    for notice in report.notices:
        say_line(f"Note: {notice}", fg="yellow")
    say_line(_summary(report), bold=True)


def _unrecorded_file(report: Report, entry: Entry) -> str:
    """Returns the file of a void proposal, which alone has the sentences that could not be read."""
    if not entry.get("void") or "reading" not in entry:
        return ""
    data = report.ledger.read_file(entry["move"]["path"])
    return data.decode(errors="replace") if data and digest(data) == entry["move"]["digest"] else ""


def _previews(report: Report, slugs: list[str]) -> dict[str, ChangesPreview]:
    """Returns the previews of the new proposals. A check also tries each in simulated play."""
    if not slugs:
        return {}
    from nomic_ledger.playtest.hindsight import before_deciding  # slow to import, and seldom needed

    game, prospects = report.ledger.game, prospects_of(report.ledger)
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


def print_entry(game: Game, entry: Entry, is_preview: bool, file: str = "") -> None:
    heading, *account = views.of_entry(game.state, entry, is_preview, file, has_diffs=False)
    colour = "red" if entry.get("void") or "fault" in entry else None
    say_line(f"{readable(entry['at'])}  {heading['text']}", bold=True, fg=colour)
    _print(account, is_void=entry.get("void", False))


def print_draft(game: Game, entry: Entry, follows_a_draw: bool) -> None:
    """Prints a move that is about to be written, with all that it would do."""
    print_entry(game, entry, is_preview=True)
    if follows_a_draw:
        say_line(f"  {AFTER_A_DRAW}", dim=True)
    if accepted_move(entry) == "propose" and (slug := entry["proposal"]) in game.state["_undecided"]:
        today = _reviewed(game, slug, clashes_of(game, slug))
        _print([*views.of_proposal(game.state, entry, today), *blocks.warnings(today.warnings)])


def _reviewed(game: Game, slug: str, clashes: list[Clash]) -> ChangesPreview:
    from nomic_ledger.playtest.review import review

    warnings = review(game, slug) + [clash.words for clash in clashes]
    return replace(preview_changes(game, slug), warnings=warnings)


def _print(account: Iterable[Block], is_void: bool = False) -> None:
    for block in account:
        words = block["text"]
        match block["kind"]:
            case "heading" | "text":
                say_line(f"  {words}")
            case "effect":
                indent = "    " if block.get("is_detail") else "  "
                say_line(indent + words + (f"  [Rule {block['cited']}]" if block["cited"] else ""))
            case "problem":  # a ballot that counts may still have void votes
                say_line(f"  {'' if is_void else 'Void: '}{block['path']}:{block['line']}: {words}", fg="red")
            case "warning":
                say_line(f"  Warning: {words}", fg="yellow")
            case "quote":
                say_line(f"    > {words}")
            case "diff":
                _print_some(words.splitlines())
            case "code":
                _print_some([f"| {line}" for line in words.splitlines()])


def _print_some(lines: list[str]) -> None:
    """Prints lines of players' text, each behind a mark of ours, up to a limit."""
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
