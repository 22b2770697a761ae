"""The moves that rules offer, with the engine's part in joining, proposing, revising and voting."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from nomic_ledger import letters
from nomic_ledger.game.api.records import Player, Proposal, add_player, initial_fields, runtime_value
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import ProposalState, Seal
from nomic_ledger.game.play.calling import Objection, ask, invoke, react, run_checks
from nomic_ledger.game.play.deadlines import cancel_deadlines
from nomic_ledger.game.play.expecting import end_waits_for
from nomic_ledger.game.play.forms import Values
from nomic_ledger.game.play.settling import settle
from nomic_ledger.game.rules.rulebook import RESTORE_VALUES, Handler
from nomic_ledger.game.state.boxes import SEALED_KEY, SEALED_VOTE
from nomic_ledger.game.state.errors import Refusal
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.limits import MAX_SEALS_KEPT, MAX_UNDECIDED
from nomic_ledger.game.state.lookups import existing_slug
from nomic_ledger.game.state.store import clone
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.state.values import includes, raw_values, to_raw
from nomic_ledger.moves import Move

Arguments = dict[str, Any]  # what the rules' functions may name, as they see it


def require_player(game: Game, handle: str) -> None:
    player = game.state["players"].get(handle)
    if player is None or not player["active"]:
        cause = f"{handle} has left the game." if player else f"{handle} is not a player."
        remedy = f"Check the handle, or join (in players/{handle}/join.md) and then send this again."
        raise Refusal(cause, remedy, "player")


def make_rule_move(
    game: Game,
    move: Move,
    offer: Handler,
    inputs: dict[str, Kind],
    values: Values,
    is_bot: bool,
    box: str | None,
    objected: Sequence[Objection],
) -> str | None:
    """Makes a move whose values are well formed. Returns the proposal that it concerns.

    If it comes sealed for a box, the functions that name a sealed input are left for `finish_sealed`.
    """
    name, handle = offer.topic, move.player
    assert handle is not None
    given = _given(game, handle, inputs, values, is_bot)
    if name != "join":
        require_player(game, handle)
    unseen = game.state["_boxes"][box]["sealed"] if box else []
    checks, own, reactions = _functions(game, offer, unseen, at_opening=False)
    with game.caused_by(offer.rule):
        _before_checks(game, name, move, values, given)
        permitted_by = run_checks(game, checks, given, objected)
        if name == "revise":
            _revise(game, given["proposal"], values)
        elif name == "vote":
            _cast(game, handle, values["proposal"], SEALED_VOTE if box else values["vote"])
        if box:
            _put_in_box(game, box, move, values, permitted_by)
        if game.state["_expected"]:
            end_waits_for(game, name, handle, lambda expected: includes(raw_values(values), expected))
        _run(game, own, reactions, given, permitted_by)
    proposal = given.get("proposal")
    return proposal.key if isinstance(proposal, Proposal) else None


def finish_sealed(
    game: Game,
    handle: str,
    offer: Handler,
    inputs: dict[str, Kind],
    values: Values,
    sealed: list[str],
    permitted: list[int],
) -> None:
    """Runs the functions that were waiting for the contents of a seal."""
    given = _given(game, handle, inputs, values, is_bot=False)
    checks, own, reactions = _functions(game, offer, sealed, at_opening=True)
    with game.caused_by(offer.rule):
        in_force = [rule for rule in permitted if str(rule) in game.step.acting.rules]
        permitted_by = run_checks(game, checks, given, permitted=in_force)
        if offer.topic == "vote":
            _cast(game, handle, values["proposal"], values["vote"])
        _run(game, own, reactions, given, permitted_by)


def _given(game: Game, handle: str, inputs: dict[str, Kind], values: Values, is_bot: bool) -> Arguments:
    given = {key: runtime_value(game, inputs[key], value) for key, value in values.items()}
    given["mover"], given["is_bot"] = Player(game, handle), is_bot
    return given


def _functions(game: Game, offer: Handler, sealed: list[str], at_opening: bool) -> list[list[Handler]]:
    """Returns a move's checks, its own function and its reactions.

    Of a sealed move's, those that name a sealed input run at the opening, and the others as it arrives.
    """
    book = game.step.acting
    stages = [book.check.get(offer.topic, []), [offer], book.on.get(offer.topic, [])]
    if not sealed:
        return stages

    def names_a_sealed_input(handler: Handler) -> bool:
        return any(name in sealed for name in handler.function.code.params)

    return [[each for each in stage if names_a_sealed_input(each) == at_opening] for stage in stages]


def _run(
    game: Game, own: list[Handler], reactions: list[Handler], given: Arguments, permitted_by: tuple[int, ...]
) -> None:
    with game.within(game.step._replace(permitted_by=permitted_by)) if permitted_by else nullcontext():
        for handler in own:
            invoke(game, handler, given)
        for handler in reactions:
            react(game, handler, given)
        settle(game)


def _put_in_box(game: Game, box: str, move: Move, values: Values, permitted_by: tuple[int, ...]) -> None:
    inputs = {key: to_raw(value) for key, value in values.items() if key != SEALED_KEY}
    seal = Seal(path=move.path, inputs=inputs, envelope=values[SEALED_KEY], permitted_by=[*permitted_by])
    if former_terms := len(game.state["_former_terms"]):
        seal["terms"] = former_terms
    path = ["_boxes", box, "seals", move.player]
    if move.player not in game.state["_boxes"][box]["seals"]:
        game.store.set(path, [])
    if game.store.append(path, seal) >= MAX_SEALS_KEPT:
        game.store.delete([*path, 0])


def _before_checks(game: Game, name: str, move: Move, values: Values, given: Arguments) -> None:
    """Does the engine's part of a core move that comes first, and adds to what the rules are given."""
    if name == "join":
        given["rejoining"] = move.player in game.state["players"]
        _admit(game, str(move.player))
    elif name == "propose":
        given["proposal"] = _enter_proposal(game, move, values)
    elif name == "revise":
        given["proposal"] = Proposal(game, existing_slug(game.state, str(move.proposal)))
        _require_undecided(given["proposal"], "Undo the edit, and make a new proposal in a new folder.")
    elif name == "vote":
        _require_undecided(given["proposal"], "A vote must arrive before the close.")


def _admit(game: Game, handle: str) -> None:
    known = game.state["players"].get(handle)
    if known and known["active"]:
        raise Refusal(f"{handle} is already a player.", "There is no need to join again.", "move")
    answer = known and ask(game, RESTORE_VALUES, {"mover": Player(game, handle)})
    if answer and answer.value is True:
        game.store.set(["players", handle, "active"], True)
    else:
        add_player(game, handle)


def _enter_proposal(game: Game, move: Move, values: Values) -> Proposal:
    slug, author, store = str(move.proposal), str(move.player), game.store
    proposals, limit = game.state["proposals"], MAX_UNDECIDED
    undecided = game.state["_undecided"]
    if len(undecided) >= limit and sum(proposals[each]["author"] == author for each in undecided) >= limit:
        remedy = "Send it again once one of them is decided."
        raise Refusal(f"{author} has {limit} undecided proposals, which is the limit.", remedy)
    number = store.count("proposal")
    record: ProposalState = {
        "number": number,
        "title": values["title"],
        "author": author,
        "status": "pending",
        "made": game.now,
        "opens": None,
        "closes": None,
        "votes": {},
        "changes": clone(values["changes"]),
        "_path": move.path,
    }
    store.set(["proposals", slug], {**record, **initial_fields(game, "proposal")})
    store.set(["_undecided", slug], number)
    store.set(["_aliases", str(number)], slug)
    if slug != letters.lower(slug):
        store.set(["_aliases", letters.lower(slug)], slug)
    return Proposal(game, slug)


def _revise(game: Game, proposal: Proposal, values: Values) -> None:
    path = ["proposals", proposal.key]
    game.store.set([*path, "title"], values["title"])
    game.store.set([*path, "changes"], clone(values["changes"]))
    if proposal.data["status"] == "pending" and proposal.data["opens"]:
        # The old text chose that time, and a revision replaces every field.
        cancel_deadlines(game, proposal.key)
        game.store.set([*path, "opens"], None)


def _require_undecided(proposal: Proposal, remedy: str) -> None:
    record = proposal.data
    if record["status"] not in ("pending", "open"):
        when = f" at {readable(record['closes'])}" if record["closes"] else ""
        cause = f"Voting on proposal {record['number']} closed{when}, and it is {record['status']}."
        raise Refusal(cause, remedy)


def _cast(game: Game, handle: str, slug: str, vote: str) -> None:
    game.store.set(["proposals", slug, "votes", handle], vote)
