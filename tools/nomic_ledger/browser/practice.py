"""A game to try things in, with made-up draws and empty sealed boxes. Each action can be undone."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from typing import Literal, NotRequired, TypedDict

from nomic_ledger.browser.snapshot import WrittenProposal
from nomic_ledger.browser.verdicts import FormFile, play_file, proposed_in
from nomic_ledger.game.core import Game, Savepoint
from nomic_ledger.game.explain.phrases import joined, proposal_name
from nomic_ledger.game.explain.preview import preview_changes
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.play.deadlines import close_voting, next_deadline, open_voting
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.state.errors import as_fault
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.state.times import DAY, later, readable
from nomic_ledger.game.steps import play, run_deadlines
from nomic_ledger.game.submissions import Submission
from nomic_ledger.instructions import written_fields
from nomic_ledger.moves import Move, clean_handle
from nomic_ledger.report import blocks, views
from nomic_ledger.report.blocks import Block

MAX_DEADLINES = 50  # in one action


class PracticeAction(TypedDict):
    do: Literal["move", "draft", "vote", "adopt", "wait"]
    file: NotRequired[FormFile]  # from a form
    handle: NotRequired[str]  # who is left out of a vote by the others
    proposal: NotRequired[str]
    vote: NotRequired[str]
    days: NotRequired[int]  # without it, a wait lasts until the next deadline


class PracticeResult(TypedDict):
    blocks: list[Block]
    accepted: NotRequired[bool]  # of a move
    has_real_form: NotRequired[bool]  # false if the move, or its proposal, exists only in practice


class Practice:
    def __init__(self, game: Game, draw_seed: int, written: dict[str, WrittenProposal]) -> None:
        self.game = game
        self.written = written  # the proposals that a revision can start from
        self._before: list[tuple[Savepoint, dict[str, WrittenProposal]]] = []  # each action
        self._real_moves, self._real_proposals = set(forms(game)), set(game.state["proposals"])
        self._sandbox = ExitStack()  # it is never left: the page ends with it
        self._sandbox.enter_context(game.sandbox(draw_seed))

    def act(self, action: PracticeAction) -> PracticeResult:
        """Does an action and then, as a tally would, whatever it makes due. Returns the account of both."""
        self._before.append((self.game.savepoint(), self.written))
        result: PracticeResult
        match action["do"]:
            case "move" | "draft":
                result = self._move(action["file"], adopts=action["do"] == "draft")
            case "vote":
                result = {"blocks": self._vote(action["proposal"], action["vote"], action["handle"])}
            case "adopt":
                result = {"blocks": self._adopt(action["proposal"])}
            case "wait":
                return {"blocks": self._wait(action.get("days"))}
        result["blocks"] += self._run_until(self.game.now)
        return result

    def undo(self) -> None:
        if self._before:
            point, self.written = self._before.pop()
            self.game.roll_back(point)

    def _move(self, file: FormFile, adopts: bool) -> PracticeResult:
        game, practised = self.game, self.game.state["proposals"].keys() - self._real_proposals
        entry = play_file(game, file)
        shown = views.of_entry(game.state, entry, False, file["text"])
        if slug := proposed_in(game, entry):
            written: WrittenProposal = {"fields": written_fields(entry), "body": entry.get("body", "")}
            self.written = self.written | {slug: written}
            if adopts:
                shown += [*self._run_until(game.now), *self._adopt(slug)]
            else:
                today = preview_changes(game, slug)
                shown += views.of_proposal(game.state, entry, today) + blocks.warnings(today.warnings)
        is_real = entry["move"]["kind"] in self._real_moves and practised.isdisjoint(_proposals_in(entry))
        return {"blocks": shown, "accepted": not entry.get("void"), "has_real_form": is_real}

    def _vote(self, slug: str, vote: str, left_out: str) -> list[Block]:
        """Has every other player who has yet to vote cast this one."""
        game, name = self.game, proposal_name(self.game.state, slug)
        shown = [blocks.heading(f"The others vote {vote} on {name}")]
        refused: dict[str, list[str]] = {}
        for handle in active_handles(game.state):
            if handle == clean_handle(left_out) or handle in game.state["proposals"][slug]["votes"]:
                continue
            move = Move("practice", "vote", handle, slug, fields={"vote": vote})
            entry = play(game, Submission(move, game.now, is_maintainer=False))
            if entry.get("void"):
                refused.setdefault(entry["problems"][0]["cause"], []).append(handle)
            shown += views.of_effects(game.state, entry["effects"])
            shown += self._run_until(game.now)
            if slug not in game.state["_undecided"]:
                break
        shown += blocks.warnings(f"Void for {joined(handles)}: {cause}" for cause, handles in refused.items())
        return shown if len(shown) > 1 else [*shown, blocks.text("They have all voted already.")]

    def _adopt(self, slug: str) -> list[Block]:
        """Puts down every player as in favour, and sets the vote to close now. The rules then count it."""
        game = self.game
        if slug not in game.state["_undecided"]:
            return blocks.warnings(["That proposal is not waiting for a decision."])
        name = proposal_name(game.state, slug)
        heading = blocks.heading(f"Suppose that everyone is for {name}")
        game.begin(game.now, None)
        point = game.savepoint()
        try:
            if game.state["proposals"][slug]["status"] == "pending":
                open_voting(game, slug, game.now)
            for in_favour in game.book.sides[:1]:
                votes = dict.fromkeys(active_handles(game.state), in_favour)
                game.store.set(["proposals", slug, "votes"], votes)
            close_voting(game, slug, game.now)
        except Exception as error:
            game.roll_back(point)
            return [heading, *blocks.warnings([f"Its vote cannot close. {as_fault(error, None)}"])]
        return [heading]

    def _wait(self, days: int | None) -> list[Block]:
        game, due = self.game, next_deadline(self.game)
        until = later(game.now, days * DAY) if days else max(due[1]["at"], game.now) if due else game.now
        return [*self._run_until(until), blocks.text(f"The clock now says {readable(game.now)}.")]

    def _run_until(self, until: str) -> Iterator[Block]:
        game = self.game
        for entry in islice(run_deadlines(game, until), MAX_DEADLINES):
            yield from views.of_entry(game.state, entry, is_preview=False)
        if (due := next_deadline(game)) and due[1]["at"] <= until:
            yield blocks.text(f"That was {MAX_DEADLINES} deadlines. Move the clock on for more.")
        else:
            game.advance(until)


def _proposals_in(entry: Entry) -> list[str]:
    """Returns the proposals that a move names."""
    fields = entry["move"].get("fields", {})
    ballot = votes if isinstance(votes := fields.get("votes"), dict) else {}
    return [entry["move"].get("proposal", ""), str(fields.get("proposal", "")), *ballot]
