"""Judge one move by the rules in force: make it whole, or leave the game as it was."""

from dataclasses import dataclass, field, replace

from nomic_ledger import letters
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.state import Starter
from nomic_ledger.game.play.by_hand.acts import make_act_move
from nomic_ledger.game.play.by_hand.kept_values import record
from nomic_ledger.game.play.calling import Objection, require_room
from nomic_ledger.game.play.forms import (
    ENGINE_FORMS,
    MAINTAINERS_MOVES,
    fill_in,
    hand_forms,
    inputs_of,
    offer_of,
    public_fields,
)
from nomic_ledger.game.play.maintainer_moves import carry_out, redact, repair
from nomic_ledger.game.play.offers import spelt_as_offered
from nomic_ledger.game.play.repealing import end_what_repealed_rules_began
from nomic_ledger.game.play.rule_moves import make_rule_move
from nomic_ledger.game.play.seals.arrival import as_it_arrives
from nomic_ledger.game.play.shares import note_storage, require_within_share, usage_of
from nomic_ledger.game.rules.rulebook import ACT_MOVES
from nomic_ledger.game.state.errors import Code, Refusal, as_fault, quoted, refusing_unfit, suggestion
from nomic_ledger.game.state.kinds import ProposalKind
from nomic_ledger.game.state.limits import MAX_BALLOT_VOTES, MAX_VOID_PROBLEMS
from nomic_ledger.game.state.lookups import existing_slug, slug_of
from nomic_ledger.language import STEPS, Fault
from nomic_ledger.moves import Move, Problem, Raw

FAULT_REMEDY = "The fault is in the rule's code. Send the move again once an amendment or a repair mends it."
ENGINE_MOVES = {"repair": repair, "carry-out": carry_out, "redact": redact, "record": record}


@dataclass
class Verdict:
    """What became of a move."""

    accepted: bool = False  # a ballot is accepted if any of its votes is
    void: list[list[Problem]] = field(default_factory=list)  # for the move, or for each void vote of a ballot
    fields: dict[str, Raw] | None = None  # what may be published: None unless every key is a known one
    proposal: str | None = None
    fault: Fault | None = None
    rule: int | None = None  # that refused it, or whose code faulted
    code: Code = ""


def judge(game: Game, move: Move, is_maintainer: bool = False, is_bot: bool = False) -> Verdict:
    """Makes a move if the rules allow it. If they do not, nothing changes, and the verdict says why."""
    verdict = _judge_once(game, move, is_maintainer, is_bot)
    if verdict.fault and game.meter.left <= 0 and _may_be_redone(game, move):
        # A rule may permit the move and prevail over the one that ran away, if it gets the steps to say so.
        game.meter.left, game.was_redone = STEPS // 2, True
        with game.within(game.step._replace(rations_steps=True)):
            second = _judge_once(game, move, is_maintainer, is_bot)
        verdict = second if second.accepted else verdict
    return verdict


def _may_be_redone(game: Game, move: Move) -> bool:
    is_first = not game.was_redone and not game.step.trial
    has_checks = move.kind in game.book.check or (move.kind == "propose" and "revise" in game.book.check)
    return is_first and has_checks


def _judge_once(game: Game, move: Move, is_maintainer: bool, is_bot: bool) -> Verdict:
    """Makes a move, or rolls it back and lists what is wrong with it."""
    verdict = Verdict()
    if move.problems:
        is_private = _may_hold_private_input(game, move)
        verdict.void.append([problem.discreet() if is_private else problem for problem in move.problems])
        return verdict
    book, usage = game.book, usage_of(game)
    starter = None
    if move.player and move.kind not in MAINTAINERS_MOVES:
        starter = Starter(player=move.player, move=move.kind, serial=usage.serial)
    game.step = game.step._replace(acting=book, permitted_by=(), started_by=starter)
    point = game.savepoint()
    try:
        refusals = _make(game, move, is_maintainer, is_bot, verdict)
        if game.book is not book:
            end_what_repealed_rules_began(game)
        if starter and move.kind != "ballot":  # each of a ballot's votes has been through here
            require_within_share(game, starter, usage)
            note_storage(game, starter, usage)
        if not game.calls:
            require_room(game)
    except Refusal as refusal:
        refusals, verdict.rule, verdict.code = [refusal], refusal.rule, refusal.code
    except Exception as error:
        fault = verdict.fault = as_fault(error, None)
        verdict.rule = fault.rule
        refusals = [Refusal(str(fault), "Correct that code." if fault.rule is None else FAULT_REMEDY)]
    if refusals:
        game.roll_back(point)
        verdict.accepted = False
        verdict.void.append([_problem(move, refusal) for refusal in refusals])
    elif move.kind != "ballot":
        verdict.accepted = True
    return verdict


def _may_hold_private_input(game: Game, move: Move) -> bool:
    """Returns whether a file that could not be read may hold what the ledger must not quote."""
    kind = "vote" if move.kind == "ballot" else move.kind
    return bool(game.book.private_keys(kind if kind in game.book.move else None))


def _problem(move: Move, refusal: Refusal) -> Problem:
    if refusal.rule is None:
        remedy = refusal.remedy or "Correct that, and send it again."
    else:  # only what a rule forbids today may be allowed tomorrow
        remedy = refusal.remedy or "Send it again once it is allowed."
    key = refusal.key or next((key for key in ("move", "vote", "title") if key in move.lines), "")
    problem = move.problem(key, str(refusal), remedy)
    return replace(problem, line=problem.line + refusal.line)


def _make(game: Game, move: Move, is_maintainer: bool, is_bot: bool, verdict: Verdict) -> list[Refusal]:
    """Makes a move, and fills in its verdict. Returns what is wrong with its inputs, and raises the rest."""
    name, fields = _kind_of(game, move), move.fields
    if name == "vote" and move.proposal is not None:
        fields = _with_proposal(game, move)
    offer, box = offer_of(game, name), None
    if offer:
        box, inputs, fields = as_it_arrives(game, name, inputs_of(game, offer), fields)
    elif form := (ENGINE_FORMS | hand_forms(game)).get(name):
        inputs = form.inputs
    else:
        raise _not_offered(game, name)
    if game.book.offers and move.player in game.state["players"]:
        fields = spelt_as_offered(game, name, move.player, inputs, fields)
    values, refusals = fill_in(game, name, inputs, fields)
    if move.player is None:
        refusals.append(Refusal("The file does not say who moves.", 'Add a line "player: HANDLE".', "player"))
    objected = _objections_to_missing_inputs(game, name, refusals)
    if len(objected) < len(refusals) or move.player is None:
        return refusals
    values |= dict.fromkeys(refusal.key for refusal in refusals)
    verdict.fields = public_fields(inputs, move.fields)
    if isinstance(values.get("proposal"), str) and inputs["proposal"].type == "proposal":
        verdict.proposal = values["proposal"]
    elif name == "revise":
        verdict.proposal = existing_slug(game.state, str(move.proposal))
    if name in MAINTAINERS_MOVES and not is_maintainer:
        raise Refusal(f"Only a maintainer may {name}.", "Ask a maintainer to make this move.", "move")
    if offer:
        try:
            verdict.proposal = make_rule_move(game, move, offer, inputs, values, is_bot, box, objected)
        except Refusal:
            if not refusals:
                raise
            verdict.fields = verdict.proposal = None
            return refusals
    elif name == "ballot":
        _ballot(game, move, values["votes"], is_bot, verdict)
    elif name == "act" and not move.body.strip() and not any(values.values()):
        raise Refusal("The act says nothing, rolls nothing and changes nothing.", "Say what you do.")
    elif name in ACT_MOVES:
        make_act_move(game, name, move.player, values)
    else:
        ENGINE_MOVES[name](game, move.player, values)
    return []


def _objections_to_missing_inputs(game: Game, name: str, refusals: list[Refusal]) -> list[Objection]:
    """Returns an objection for each missing input that a rule added, as precedence may overrule it."""
    if not refusals or name not in game.book.check:
        return []
    missing = [(game.book.takers.get((name, each.key)), each) for each in refusals if each.code == "missing"]
    return [Objection(rule, refusal) for rule, refusal in missing if rule is not None]


def _kind_of(game: Game, move: Move) -> str:
    if move.kind == "revise" or (move.kind == "propose" and move.proposal is None):
        raise Refusal("A proposal is made and revised in proposals/SLUG/proposal.md.", "Edit that file.")
    slug = existing_slug(game.state, str(move.proposal)) if move.kind == "propose" else None
    if slug is None:
        return move.kind
    taken = game.state["proposals"][slug]
    if slug != move.proposal or move.player not in (taken["author"], None):
        cause = f"The name {quoted(slug)} is taken by proposal {taken['number']}, by {taken['author']}."
        raise Refusal(cause, "Put your proposal in a folder with another name.")
    return "revise"


def _with_proposal(game: Game, move: Move) -> dict[str, Raw]:
    """Returns a vote's fields, with the proposal that its folder names."""
    folder = str(move.proposal)
    if move.fields.get("proposal"):
        with refusing_unfit("proposal"):
            same = ProposalKind().parse(move.fields["proposal"], game.state) == slug_of(game.state, folder)
        if not same:
            cause = f"The file names one proposal, and lies in the folder of another, {quoted(folder)}."
            raise Refusal(cause, "Move the file, or take out that line.", "proposal")
    return {**move.fields, "proposal": folder}


def _not_offered(game: Game, name: str) -> Refusal:
    if name == "revise":
        remedy = "Undo the edit, and make a new proposal."
        return Refusal("The rules do not let a proposal be revised.", remedy)
    if name in ("join", "propose", "vote", "record"):
        return Refusal(f"No rule in force lets anyone {name}.", "A maintainer's repair can restore one.")
    moves = (*game.book.move, *hand_forms(game), *ENGINE_FORMS)
    known = [other for other in moves if other not in ("propose", "revise")]
    return Refusal(f"There is no move {quoted(name)}.", suggestion(name, known), "move")


def _ballot(game: Game, move: Move, votes: Raw, is_bot: bool, verdict: Verdict) -> None:
    """Judges each vote of a ballot as a move of its own, and gathers the results in the verdict."""
    if not isinstance(votes, dict) or len(votes) > MAX_BALLOT_VOTES:
        cause = f"votes must pair each proposal, {MAX_BALLOT_VOTES} at most, with a vote."
        raise Refusal(cause, 'Write it as in "votes: {my-proposal: FOR, 12: AGAINST}".', "votes")
    published: dict[str, Raw] = {}
    unlisted = 0
    for proposal, vote in votes.items():
        fields: dict[str, Raw] = {**vote} if isinstance(vote, dict) else {"vote": vote}
        outcome = judge(game, Move(move.path, "vote", move.player, proposal, fields=fields), is_bot=is_bot)
        verdict.accepted |= outcome.accepted
        verdict.fault, verdict.code = verdict.fault or outcome.fault, verdict.code or outcome.code
        if outcome.void and len(verdict.void) == MAX_VOID_PROBLEMS:
            unlisted += 1
            continue
        # Each vote is published as a lone one would be: without private inputs, and blank if ill formed.
        if outcome.fields is None:
            published[proposal] = ""
        else:
            published[proposal] = outcome.fields if isinstance(vote, dict) else vote
        for problem, *_ in outcome.void:
            cause = f"Vote on {quoted(proposal)}: {problem.cause}"
            verdict.void.append([move.problem(f"votes.{letters.lower(proposal)}", cause, problem.remedy)])
    if unlisted:
        verdict.void[-1].append(move.problem("votes", f"{unlisted} more of its votes are void.", ""))
    verdict.fields = {"votes": published}
