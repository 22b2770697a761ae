"""What a player is told of their move, in Markdown: that it is recorded, or what to send."""

import re
from collections.abc import Callable
from functools import partial
from urllib.parse import quote, urlencode

import orjson

from nomic_ledger import letters
from nomic_ledger.forge.commands import acts
from nomic_ledger.forge.commands.lines import Draft, Slip
from nomic_ledger.forge.commands.private import masked, private_values
from nomic_ledger.forge.receiving.desk import Outcome
from nomic_ledger.forge.referee import inert, previews
from nomic_ledger.forge.referee.text import Text
from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.headlines import headline
from nomic_ledger.game.explain.words import describe, draws_in
from nomic_ledger.game.model.effects import path_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import takes_comments, thread_of
from nomic_ledger.game.model.state import State
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.state.boxes import SEALED_KEY, proposal_of
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.submissions import Submission
from nomic_ledger.instructions import ReadingAccount, account_of, as_read
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.ledger.receipts import file_of
from nomic_ledger.moves import Move, Raw

MAX_PROBLEMS_SHOWN, MAX_EFFECTS_SHOWN = 10, 20
LONGEST_LINE, LONGEST_QUERY = 500, 1500  # so that a comment has room for many
SiteAddress = Callable[[], str | None]  # asked only if a link is needed, since it may cost a request


def is_sealed(state: State, move: str, slug: str | None = None) -> bool:
    """Whether a move has to go in a box, which no one-line comment can do."""
    boxes = state["_boxes"].values()
    return any(box["move"] == move and (slug is None or proposal_of(box) in (slug, None)) for box in boxes)


def form_link(site: str | None, move: str, slug: str | None = None) -> str:
    page = f"proposals/{quote(slug)}/#vote" if move == "vote" and slug else f"play/{quote(move)}/"
    return f"[the form]({site}{page})" if site else "the form on the game's site"


def link_to(ledger: Ledger, entry: Entry, site: SiteAddress) -> str:
    """Returns a link to where a recorded move is shown: on the site, or else in the repository."""
    file = file_of(entry)
    player = file.get("player") if file else None
    is_proposals = "proposal" in entry and entry["proposal"] in ledger.state["proposals"]
    page = f"proposals/{entry['proposal']}" if is_proposals else f"players/{player}"
    if not is_proposals and player not in ledger.state["players"]:
        return ""
    if address := site():
        return f"[See it on the site]({address}{quote(page)}/)."
    return f"{previews.link(ledger.state, 'See its page', f'{page}/README.md')}."


def has_more_to_tell(entry: Entry) -> bool:
    """Whether a move has a result that its sender cannot know: dice, or an act's number and effects."""
    return draws_in(entry["effects"]) or any(path_of(effect)[:1] == ["_acts"] for effect in entry["effects"])


def _in_a_line(entry: Entry, state: State) -> str:
    move, words = entry.get("move"), [headline(entry, state)]
    if move and move["kind"] == "vote":
        vote = move.get("fields", {}).get("vote")
        words[0] += f": {letters.upper(vote)}" if isinstance(vote, str) else ", under seal"
    if has_more_to_tell(entry) or (move and move["kind"] == "ballot"):
        words += [line.text for line in describe(entry["effects"], state)][:MAX_EFFECTS_SHOWN]
    return " ".join(f"{each.rstrip('.')}." for each in words)


def recorded_lines(ledger: Ledger, entries: list[Entry], site: SiteAddress, lead: str = "Recorded") -> str:
    """Returns a line for each move, with its dice, what an act changed, and a link."""
    lines = [
        f"{lead}: {inert.text(_in_a_line(entry, ledger.state))} {link_to(ledger, entry, site)}".rstrip()
        for entry in entries
    ]
    return "\n".join(f"- {line}" for line in lines) if lines[1:] else "".join(lines)


def _pointer(ledger: Ledger, entry: Entry, site: SiteAddress, lead: str) -> str:
    thread = thread_of(entry.get("receipt"))
    where = f"in #{thread}, " if thread else ""
    return f"{recorded_lines(ledger, [entry], site, lead)} It was sent {where}at {readable(entry['at'])}."


def write_outcome(ledger: Ledger, outcome: Outcome, site: SiteAddress, text: Text) -> None:
    """Write what was sent twice, and each refusal with the line to send. Nothing private is repeated."""
    post, game = outcome.post, ledger.game
    public = partial(masked, values=private_values(game, post.body) if outcome.rejections else {})
    for entry in outcome.repeats:
        text.add(_pointer(ledger, entry, site, "Recorded already, and only once"))
    if outcome.rejections:
        text.add(f"For @{post.author.login}.")
    for rejection in outcome.rejections:
        command = rejection.command
        is_file = isinstance(command, Draft) and command.line is None
        if command and command.line and len(outcome.rejections) + len(outcome.entries) > 1:
            text.add(f"{inert.code(public(command.line)[:200])}:")
        problems = [
            problem.discreet() if game.book.private_keys() else problem
            for problem in dict.fromkeys(rejection.problems)
        ]
        said = (
            f"- {f'Line {problem.line}: ' if is_file and problem.path else ''}"
            f"{inert.message(public(problem.cause))} {inert.message(public(problem.remedy))}".rstrip()
            for problem in problems[:MAX_PROBLEMS_SHOWN]
        )
        text.add("\n".join(said))
        if rejection.move and rejection.move.kind == "propose" and not rejection.move.problems:
            previews.write_notes(_reading_of(ledger, rejection.move), text)
        if rejection.earlier:
            text.add(_pointer(ledger, rejection.earlier, site, "What stands"))
        elif isinstance(command, Slip):
            text.add(f"Send: {inert.code(public(command.example)[:1000])}" if command.example else "")
        elif isinstance(command, Draft):
            text.add(_what_to_send(game, command, rejection.move, site))


def _reading_of(ledger: Ledger, move: Move) -> ReadingAccount:
    """Returns what is read in a refused proposal's words, which no entry records."""
    reading = as_read(ledger.state, Submission(move, ledger.index.at, False)).reading or []
    return account_of({"at": "", "kind": "move", "effects": [], "void": True, "reading": reading}, move.body)


def _what_to_send(game: Game, command: Draft, filed: Move | None, site: SiteAddress) -> str:
    """Returns the advice for a refused move: the line or the form to use."""
    move = filed or command.read()
    if command.is_entered and not is_sealed(game.state, move.kind, move.proposal):
        return ""  # a line without /as would be the clerk's own move
    if move.kind != "join" and filed and move.player is None:
        return f"To join, send: {inert.code(command_line(game, 'join', {}))}"
    if is_sealed(game.state, move.kind, move.proposal):
        warning = (
            "" if SEALED_KEY in move.fields else " **What you sent is public:** anyone can read it here."
        )
        return f"This move is sealed, so send it with {form_link(site(), move.kind, move.proposal)}.{warning}"
    if move.kind == "vote":
        return _votes_to_send(game, move)
    if command.line is None:
        return "Send the whole text in a new issue."
    if move.kind not in forms(game):
        names = [name for name, form in forms(game).items() if not form.for_maintainers]
        return f"Send `/move NAME KEY=VALUE`, where NAME is one of: {inert.text(', '.join(names))}."
    if move.kind == "act":
        return f"Send a line like {' or '.join(map(inert.code, acts.EXAMPLES.values()))}."
    return f"Send: {inert.code(command_line(game, move.kind, {}))}"


def _votes_to_send(game: Game, move: Move) -> str:
    state = game.state
    slugs = [slug for slug in state["_undecided"] if state["proposals"][slug]["status"] == "open"]
    if move.proposal in slugs:
        number = state["proposals"][move.proposal]["number"]
        lines = (inert.code(f"/vote {number} {option}") for option in game.book.vote_options)
        return f"Send one of these: {', '.join(lines)}."
    numbers = ", ".join(str(state["proposals"][slug]["number"]) for slug in slugs[:50])
    options = inert.text(", ".join(game.book.vote_options))
    open_now = f"Voting is open on {numbers}" if slugs else "Voting is open on no proposal now"
    return f"A vote is `/vote NUMBER CHOICE`, and the choices are {options}. {open_now}."


def command_line(game: Game, move: str, given: dict[str, Raw]) -> str:
    """Returns the comment that makes a move, with a word in capitals for each value still to be given."""
    form = forms(game).get(move)
    wanted = {name: name.upper() for name, kind in form.inputs.items() if kind.required} if form else {}
    values = wanted | {name: value for name, value in given.items() if isinstance(value, str)}
    quoted = {name: f'"{value}"' if re.search(r"=|\.$", value) else value for name, value in values.items()}
    return " ".join([f"/move {move}", *(f"{name}={value}" for name, value in quoted.items())])


def ways_to_move(
    game: Game, move: str, given: dict[str, Raw], site: str | None, player: str | None = None
) -> str:
    """Returns the line to reply with and a link to the form, each with the values that are known."""
    ways, command = [], command_line(game, move, given)
    if (
        takes_comments(game.state["_forge"])
        and len(command) < LONGEST_LINE
        and not is_sealed(game.state, move)
    ):
        ways.append(f"Reply with {inert.code(command)}.")
    values = {
        name: value if isinstance(value, str) else orjson.dumps(value).decode()
        for name, value in given.items()
    }
    query = urlencode({"player": player, **values} if player else values)
    if site and len(query) < LONGEST_QUERY:
        ways.append(f"[The form]({site}play/{quote(move)}/?{query}) is filled in.")
    return " ".join(ways)
