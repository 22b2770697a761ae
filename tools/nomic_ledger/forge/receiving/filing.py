"""Turn a draft into an ordinary move file, and find whether the ledger has that move already."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from nomic_ledger import letters
from nomic_ledger.forge.commands.lines import Draft
from nomic_ledger.forge.commands.private import EMAIL_ADDRESS, without_private
from nomic_ledger.forge.hosts.port import Post
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.receiving.recorded import last_entry_at, proposals_on, same_vote
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import is_clerk
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.state.errors import Unfit, quoted
from nomic_ledger.game.state.lookups import existing_slug, slug_of
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Move, Raw, clean_handle, digest, read_front_matter, read_move, write_move
from nomic_ledger.moves.names import clean_slug, slug_from

PROPOSALS = ("propose", "revise")
BY_PULL_ONLY = "A maintainer's move goes by pull request only."


class Filed(NamedTuple):
    move: Move
    data: bytes
    earlier: Entry | None = None  # of the same draft, when it was sent before
    is_repeat: bool = False  # whether it says just what it said then
    is_entered: bool = False  # by a clerk, for a player who has no account


def fields_in_file(move: Move) -> dict[str, Raw]:
    """Returns a move's fields, but for a revision's `proposal`, which its file's folder gives."""
    return {
        key: value for key, value in move.fields.items() if key != "proposal" or move.kind not in PROPOSALS
    }


def file_text(ledger: Ledger, post: Post, draft: Draft) -> bytes:
    """Returns the file that goes in the repository. Raises Unfit if the line does not say enough."""
    move = draft.read()
    fields = fields_in_file(move) | (_implied(ledger, post, draft, move) if draft.line else {})
    if keys := ledger.game.book.private_keys(move.kind):
        fields = without_private(fields, keys)
        if draft.line and (
            key := next((key for key in fields if EMAIL_ADDRESS.search(str(fields[key]))), None)
        ):
            raise Unfit(f"This would publish an e-mail address as the {key}.", "Leave the address out.")
    if fields == move.fields:
        return draft.text.encode()
    kind = None if move.kind in PROPOSALS else move.kind
    stated = {
        key: value for key, value in (("move", kind), ("player", move.player), ("at", move.at)) if value
    }
    return write_move({**stated, **fields}, move.body).encode()


def _implied(ledger: Ledger, post: Post, draft: Draft, move: Move) -> dict[str, Raw]:
    """Returns the inputs that a short line leaves unnamed: its thread's proposal, and what its words give."""
    form = forms(ledger.game).get(move.kind)
    if form is None or move.kind == "vote":
        return {}
    unnamed = {key: kind for key, kind in form.inputs.items() if key not in move.fields and not kind.private}
    implied, words = dict[str, Raw](), draft.words
    if (kind := unnamed.get("proposal")) and kind.required and kind.type == "proposal":
        del unnamed["proposal"]
        number, _, rest = words.partition(" ")
        if number.isdecimal():
            implied["proposal"], words = number, rest
        else:
            implied["proposal"] = _proposal_of_thread(ledger, post)
    if words and not unnamed:
        raise Unfit(f"The move {move.kind} has no use for {quoted(words)}.", "")
    if words:
        implied[min(unnamed, key=lambda key: not unnamed[key].required)] = words
    return implied


def file_draft(ledger: Ledger, post: Post, draft: Draft) -> Filed:
    """Returns a draft as a move with a path and a mover. What stands in its way is among its problems."""
    stated, data = draft.read(), draft.text.encode()
    is_entered = draft.is_entered or gate.is_entered(ledger.state, stated, post.author)
    try:
        handle = (_entered_handle if is_entered else _handle)(ledger, post, stated)
        data = file_text(ledger, post, draft)
        path = _path_in_use(ledger, draft, stated, handle, data)
        paths = _new_paths(ledger, post, stated, handle)
        path = path or next(
            each for each in paths if each not in ledger.index.files and ledger.read_file(each) is None
        )
    except Unfit as unfit:
        # A file that cannot be read often seems to lack something. Then its own fault is the one to tell.
        unread = read_move("players/x/move.md", data).problems if not stated.fields else []
        stated.player = stated.player if is_entered else gate.seat_of(ledger.state, post.author)
        stated.problems = unread or [stated.problem("", unfit.cause, unfit.remedy)]
        return Filed(stated, data)
    move = read_move(path, data)
    if data != draft.text.encode():  # it was written out afresh, which would hide the faults of the original
        move.problems = move.problems or read_front_matter(path, draft.text.encode()).problems
    move.player = stated.player or handle
    if gate.is_for_maintainers(move):
        move.problems.append(move.problem("move", BY_PULL_ONLY, ""))
    if move.at:
        cause = "A move's time is when the forge received it."
        move.problems.append(move.problem("at", cause, "Leave out `at`."))
    if not is_entered:
        move.problems += gate.identify(ledger.state, move, post.author)
    may_replace = draft.path == path or "proposal" in stated.fields
    return _with_earlier(ledger, Filed(move, data, is_entered=is_entered), may_replace)


def _with_earlier(ledger: Ledger, filed: Filed, may_replace: bool) -> Filed:
    """Adds the entry of the same move, if it was sent before, and a problem if it may not be changed."""
    move = filed.move
    if move.problems:
        return filed
    earlier = same_vote(ledger, move) or (
        last_entry_at(ledger, move.path) if gate.owner_of(ledger.index, move.path) else None
    )
    if earlier is None:
        return filed
    if move.kind == "vote" or (ledger.index.knows(move.path, move.digest) and not earlier.get("void")):
        return filed._replace(earlier=earlier, is_repeat=True)
    if move.kind not in (*PROPOSALS, "ballot"):
        cause = "This move is recorded already, with other values, and cannot be changed."
        move.problems.append(move.problem("", cause, "To make another, start a new one in the form."))
    elif not may_replace:
        number = ledger.state["proposals"][str(move.proposal)]["number"]
        remedy = (
            f"To revise it, use its page's form, or add `proposal: {number}`. For another, use another title."
        )
        move.problems.append(move.problem("title", f"Your proposal {number} has this title already.", remedy))
    return filed._replace(earlier=earlier)


def _entered_handle(ledger: Ledger, post: Post, stated: Move) -> str:
    state, handle = ledger.state, str(stated.player)
    if not is_clerk(state["_forge"], post.author.id):
        raise Unfit("Only a maintainer, or a clerk whom they name, may enter another's move.", "Ask one to.")
    if handle in state["_accounts"].values():
        raise Unfit(f"{handle} has an account, so nobody else can move for them.", "")
    if not gate.is_for_players(stated):
        raise Unfit("A clerk enters only the moves of players.", "")
    if handle not in state["players"] and stated.kind != "join":
        raise Unfit(f"There is no player {handle}.", "Check the handle, or first enter their join.")
    return handle


def _handle(ledger: Ledger, post: Post, stated: Move) -> str:
    """Returns the handle that a post's sender plays as, or joins as. Raises Unfit if there is none."""
    state, login = ledger.state, post.author.login
    if seat := gate.seat_of(state, post.author):
        if stated.player not in (None, seat):
            cause = f"This is a move by {stated.player}, but the account {login} plays as {seat}."
            raise Unfit(cause, "Leave out `player`.")
        return seat
    if gate.is_for_maintainers(stated):
        raise Unfit(BY_PULL_ONLY, "")
    if stated.kind != "join":
        remedy = "First join the game. If you have asked to, wait until a maintainer has let you in."
        advice = gate.seat_advice(state, stated.player or clean_handle(login), post.author)
        raise Unfit(f"The account {login} is not a player's.", advice or remedy)
    handle = stated.player or clean_handle(login)
    if handle is None or handle in state["players"]:
        remedy = f"Choose another, and give it as `player`. {gate.seat_advice(state, handle, post.author)}"
        raise Unfit(f"The handle {handle or login} is not free.", remedy.rstrip())
    return handle


def _path_in_use(ledger: Ledger, draft: Draft, stated: Move, handle: str, data: bytes) -> str | None:
    """Returns the path that a move has already: a revised proposal's, or the one that its form gave it."""
    if stated.kind in PROPOSALS and "proposal" in stated.fields:
        return _revised(ledger, str(stated.fields["proposal"]))
    if stated.kind != "vote" and draft.path and _may_use(ledger, read_move(draft.path, data), stated, handle):
        if draft.path not in ledger.index.files and ledger.read_file(draft.path) not in (None, data):
            raise Unfit("Another text of this move has come by pull request, and that one is judged.", "")
        return draft.path
    if stated.kind != "propose":
        return None
    title = letters.lower(str(stated.fields.get("title", "")))
    records = (ledger.state["proposals"][slug] for slug in ledger.state["_undecided"])
    alike = (each for each in records if each["author"] == handle and letters.lower(each["title"]) == title)
    return next((record["_path"] for record in alike), None)


def _may_use(ledger: Ledger, named: Move, stated: Move, handle: str) -> bool:
    """Whether a form's path is one that this player's pull request could have had."""
    if gate.sort_of(named.path) != "move" or named.problems or named.kind != stated.kind:
        return False
    is_taken = named.proposal is not None and existing_slug(ledger.state, named.proposal) is not None
    return named.player in (None, handle) and gate.owner_of(ledger.index, named.path) in (
        [handle] if is_taken else [handle, None]
    )


def _new_paths(ledger: Ledger, post: Post, stated: Move, handle: str) -> Iterator[str]:
    """Yields paths for a move that has none, the best first."""
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    if stated.kind in PROPOSALS:
        stem = clean_slug(slug_from(str(stated.fields.get("title", "")))) or "proposal"
        slugs = (stem + ending for ending in endings if existing_slug(ledger.state, stem + ending) is None)
        yield from (f"proposals/{slug}/proposal.md" for slug in slugs)
    elif stated.kind == "vote":
        named = stated.fields.get("proposal")
        slug = slug_of(ledger.state, str(named)) if named else _proposal_of_thread(ledger, post)
        yield from (f"proposals/{slug}/votes/{handle}--{post.key}{ending}.md" for ending in endings)
    else:
        name = clean_handle(stated.kind) or "move"
        yield from (f"players/{handle}/{name}-{post.key}{ending}.md" for ending in endings)


def _proposal_of_thread(ledger: Ledger, post: Post) -> str:
    slugs = proposals_on(ledger, post.thread) if post.comment else []
    if len(slugs) != 1:
        cause = "This thread has several proposals." if slugs else "This is no recorded proposal's thread."
        raise Unfit(cause, "Give the proposal's number.")
    return slugs[0]


def _revised(ledger: Ledger, proposal: str) -> str:
    path = ledger.state["proposals"][slug_of(ledger.state, proposal)]["_path"]
    on_branch = ledger.read_file(path)
    if on_branch is not None and not ledger.index.knows(path, digest(on_branch)):
        raise Unfit("The proposal's file has only just changed.", "Send this again in a few minutes.")
    return path
