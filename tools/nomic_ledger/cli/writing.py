"""The commands that write a move file. What each move takes comes from the rules in force."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import click

from nomic_ledger.cli.common import Failure, describing, lasting_now_option, say, say_line
from nomic_ledger.cli.report import print_draft
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.play.forms import Form, forms
from nomic_ledger.game.play.offers import offered
from nomic_ledger.game.state.errors import Refusal, Unfit, listed, quoted, suggestion
from nomic_ledger.game.state.lookups import existing_slug, name_of
from nomic_ledger.game.submissions import problems_of
from nomic_ledger.instructions import account_of, understood
from nomic_ledger.ledger.disk import write_whole
from nomic_ledger.ledger.intake import compare, take_in
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.scan import read_file, scan
from nomic_ledger.moves import Raw, clean_handle, read_front_matter, read_move, write_move
from nomic_ledger.moves.characters import reveal
from nomic_ledger.operations.drafting import judge_draft, path_for, seal_draft, stamp_waiting_files

Command = Callable[..., None]


def _handle(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    handle = None if text is None else clean_handle(text)
    if text is not None and handle is None:
        raise click.BadParameter(f"{quoted(text)} cannot be a handle. Use letters, digits and hyphens.")
    return handle


def as_option(required: bool = True) -> Callable[[Command], Command]:
    help = "Your handle. NOMIC_PLAYER can hold it."
    return click.option(
        "--as", "handle", envvar="NOMIC_PLAYER", required=required, callback=_handle, help=help
    )


def move_options(command: Command) -> Command:
    command = click.option("--body", "-m", default="", help="The text below the front matter.")(command)
    return click.argument("pairs", metavar="[KEY=VALUE]...", nargs=-1)(lasting_now_option(command))


@click.command()
@click.argument("handle", callback=_handle)
@move_options
def join(handle: str, **options: Any) -> None:
    """Write the move by which HANDLE joins the game."""
    write_draft(handle, "join", {}, **options)


@click.command()
@click.argument("proposal")
@click.argument("choice", metavar="VOTE")
@as_option()
@move_options
def vote(proposal: str, choice: str, handle: str, **options: Any) -> None:
    """Write a vote on PROPOSAL, given by its folder or its number."""
    write_draft(handle, "vote", {"proposal": proposal, "vote": choice}, **options)


@click.command()
@click.argument("name", required=False)
@as_option(required=False)
@move_options
def move(name: str | None, handle: str | None, **options: Any) -> None:
    """Write any other move. Without NAME, list the moves that the rules offer."""
    if name is None:
        game = Ledger.open(Path.cwd()).game
        for form in forms(game).values():
            _print_form(game, form, handle)
    elif handle is None:
        raise click.UsageError("Say who moves, with --as HANDLE.")
    else:
        write_draft(handle, name_of(name).replace("_", "-"), {}, **options)


def _input_in_words(game: Game, form: Form, key: str, handle: str | None) -> str:
    """Returns an input's help, with the values that the rules offer this player now, or else its kind."""
    kind = form.inputs[key]
    values = offered(game, form.name, key, handle) if handle and handle in game.state["players"] else None
    if values is None:
        return f"{kind.help or key} [{kind}]"
    labelled = (f"{value} ({label})" if label else value for value, label in values.items())
    return f"{kind.help or key} [{listed(labelled) or 'nothing at present'}]"


def _print_form(game: Game, form: Form, handle: str | None) -> None:
    source = "in every game" if form.rule is None else f"Rule {form.rule}"
    if form.for_maintainers:
        source = "for maintainers"
    say_line(f"{form.name}: {form.help} ({source})", bold=True)
    if form.name == "revise":
        say("  To make it, edit the proposal's file.")
        return
    for key, kind in form.inputs.items():
        optional = "" if kind.required else " (optional)"
        say_line(f"  {key}{optional}: {_input_in_words(game, form, key, handle)}")


def read_structure(key: str, text: str) -> Raw:
    indented = "\n".join(f"  {line}" for line in text.splitlines())
    document = read_front_matter(key, f"---\nvalue:\n{indented}\n---\n".encode(errors="replace"))
    if document.problems:
        raise Failure("\n".join(f"{key}: {problem.cause} {problem.remedy}" for problem in document.problems))
    return document.fields["value"]


def _understood_changes(ledger: Ledger, name: str) -> list[Raw]:
    """What can be read in the words of a proposal, for a `carry-out` that lists no changes."""
    slug = existing_slug(ledger.state, name)
    entries = map(ledger.read, reversed(ledger.index.proposals[slug] if slug else []))
    latest = next(
        (entry for entry in entries if "move" in entry and entry["move"]["kind"] == "propose"), None
    )
    if slug is None or latest is None:
        return []
    return understood(ledger.state, latest.get("body", ""), ledger.state["proposals"][slug]["title"])


def _fill_in(ledger: Ledger, form: Form, handle: str, fields: dict[str, Raw], pairs: tuple[str, ...]) -> None:
    game, given = ledger.game, {}
    for pair in pairs:
        key, is_pair, value = pair.partition("=")
        if not is_pair or name_of(key) in ("at", "player", "move"):
            raise click.UsageError(
                f"{quoted(pair)} is no KEY=VALUE of this move. Keys here: {', '.join(form.inputs) or 'none'}."
            )
        given[name_of(key)] = value
    if form.name == "carry-out" and "changes" not in given:
        changes = _understood_changes(ledger, given.get("proposal", ""))
        fields |= {"changes": changes} if changes else {}
    for key, kind in form.inputs.items():
        if kind.required and key not in fields and key not in given and sys.stdin.isatty():
            given[key] = click.prompt(reveal(_input_in_words(game, form, key, handle)))
    for key, value in given.items():
        is_structure = key in form.inputs and form.inputs[key].type in ("changes", "votes", "table", "list")
        fields[key] = read_structure(key, value) if is_structure else value


def write_draft(
    handle: str,
    kind: str,
    fields: dict[str, Raw],
    pairs: tuple[str, ...],
    body: str,
    now: str,
    slug: str | None = None,
) -> None:
    """Judge the move on a preview of the next tally, and save it if it is legal."""
    recorded = Ledger.open(Path.cwd())
    ledger = recorded.preview()
    digests = scan(ledger.root).moves
    waiting = compare(ledger.index, digests).changed
    take_in(ledger, digests, now)
    known = forms(ledger.game)
    if kind not in known:
        raise Failure(f"The rules offer no move {quoted(kind)}. {suggestion(kind, known)}")
    _fill_in(ledger, known[kind], handle, fields, pairs)
    try:
        path = path_for(ledger, handle, kind, fields, slug)
    except Unfit as unfit:
        _refuse([str(unfit)])
    if kind == "propose" and (ledger.root / path).exists():
        raise Failure(f"{path} already exists. Choose another --slug, or edit that file to revise it.")
    head = {"player": handle} if kind in ("propose", "vote") else {"move": kind}
    is_local = not recorded.state["_forge"]  # on a forge, a move's time is its arrival
    stamper, files = stamp_waiting_files(recorded, waiting if is_local else [], now)
    recorded.read_file = lambda name: files.get(name) or read_file(recorded.root, name)

    def file_with(values: dict[str, Raw]) -> bytes:
        data = write_move({**head, **values}, body).encode()
        return stamper.stamp(path, data) if is_local else data

    data = file_with(fields)
    try:
        sealed, problems = seal_draft(recorded, digests, read_move(path, data), now)
    except Refusal as refusal:
        _refuse([f"{refusal} {refusal.remedy}"])
    if problems:
        _refuse([f"{each.cause} {each.remedy}" for each in problems])
    data = file_with(sealed) if sealed else data
    ledger, entry, follows_a_draw = judge_draft(recorded, digests, read_move(path, data), now)
    if entry and "problems" in entry:
        unread = [f"{note.heading}: {note.quote} {note.advice}" for note in account_of(entry, body).notes]
        _refuse([f"{each.cause} {each.remedy}" for each in problems_of(entry)] + unread)
    for name, dated in files.items():
        write_whole(ledger.root, name, dated)
        say_line(f"Dated {name}, which was waiting, so that it counts before this move.", dim=True)
    write_whole(ledger.root, path, data)
    _describe(ledger, entry, follows_a_draw)
    if sealed:
        say("It is sealed, but anyone can read its body." if body else "It is sealed.")
    then = "`nomic tally` records it" if is_local else "its pull request is merged"
    say(f"Wrote {path}. It counts once {then}.", bold=True)


def _describe(preview: Ledger, entry: Entry | None, follows_a_draw: bool) -> None:
    if entry is None:
        say("It cannot be judged yet, and may prove void. `nomic check` says why it waits.", fg="yellow")
        return
    with describing():
        print_draft(preview.game, entry, follows_a_draw)


def _refuse(reasons: list[str]) -> NoReturn:
    say("Nothing was written, because the move would be void:", fg="red", bold=True)
    for reason in reasons:
        say_line(f"  {reason}", fg="red")
    sys.exit(1)
