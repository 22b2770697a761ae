"""Answer a page's web worker, in JSON: a move's verdict, or what the practice table does and shows."""

import json
from typing import TypedDict

from nomic_ledger.browser.practice import Practice
from nomic_ledger.browser.snapshot import open_snapshot
from nomic_ledger.browser.verdicts import reviewed, verdict
from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.headlines import deadline_words, expectation_words
from nomic_ledger.game.explain.phrases import capitalized, proposal_name, value_in_words
from nomic_ledger.game.explain.preview import yet_to_vote
from nomic_ledger.game.model.state import Owner, fields_of
from nomic_ledger.game.play.deadlines import next_deadline
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.play.standings import standings
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.game.state.times import readable
from nomic_ledger.roomy_stack import on_roomy_stack
from nomic_ledger.site.forms.holdings import as_held
from nomic_ledger.site.forms.sources import recipe_sources
from nomic_ledger.site.forms.spec import Held, Option, Spec
from nomic_ledger.site.forms.specs import FormContext, Specs, form_titles


class Undecided(TypedDict):
    slug: str
    name: str
    status: str
    votes: str


class PracticeView(TypedDict):
    now: str
    next: str | None
    handles: list[str]
    awaited: list[str]  # each move that the rules expect, in words
    to_move: list[str]  # the players whom the game is waiting for
    standings: list[list[str]]  # the first row has the headings
    records: list[Held]  # the game's own fields
    proposals: list[Undecided]
    votes: list[str]
    moves: list[Option]


class Worker:
    def __init__(self, packed: bytes, draw_seed: int) -> None:
        game, self.snapshot = open_snapshot(packed)
        self.practice = Practice(game, draw_seed, self.snapshot["revisable"])

    def answer(self, request: str) -> str:
        return on_roomy_stack(lambda: self._answer(request))

    def _answer(self, text: str) -> str:
        request, answer, game = json.loads(text), object(), self.practice.game
        match request["ask"]:
            case "tally":
                answer = (
                    f"the tally of {readable(self.snapshot['at'])}, at entry {self.snapshot['entries']:,}"
                )
            case "verdict":
                answer = verdict(game, request["file"])
            case "review":
                answer = reviewed(game, request["file"])
            case "act":
                answer = self.practice.act(request["action"])
            case "undo":
                self.practice.undo()
                answer = None
            case "table":
                answer = _view_of(game)
            case "form":
                answer = _form_in(self.practice, request["move"])
        return json.dumps(answer)


def _view_of(game: Game) -> PracticeView:
    state, due, columns = game.state, next_deadline(game), _labels(game, "player")
    rows = [
        [each, *(value_in_words(fields_of(state["players"][each])[name]) for name in columns)]
        for each in standings(game)
        if state["players"][each]["active"]
    ]
    titles = form_titles(forms(game))
    return {
        "now": readable(game.now),
        "next": f"{readable(due[1]['at'])}: {deadline_words(due[1], state)}" if due else None,
        "handles": active_handles(state),
        "awaited": [expectation_words(each, state) for each in state["_expected"].values()],
        "to_move": [each["player"] for each in state["_expected"].values()] or _yet_to_vote(game),
        "standings": [["Player", *columns.values()], *rows],
        "records": as_held(game, "game", {name: state["game"][name] for name in _labels(game, "game")}),
        "proposals": [_undecided(game, slug) for slug in state["_undecided"]],
        "votes": list(game.book.vote_options),
        "moves": [(name, title) for name, title in titles.items() if name != "redact"],  # it has no ledger
    }


def _form_in(practice: Practice, move: str) -> Spec:
    """Returns the form that the site would have, were the real game as the practice game is."""
    game, undecided = practice.game, practice.game.state["_undecided"]
    revisable = {slug: written for slug, written in practice.written.items() if slug in undecided}
    recipes = recipe_sources(game.state) if move == "propose" else []
    given, offered = FormContext(list(undecided), revisable, {move: recipes}, is_practice=True), forms(game)
    return Specs(game, offered, given).of(offered[move])


def _yet_to_vote(game: Game) -> list[str]:
    oldest = next(iter(game.state["_undecided"]), None)
    return yet_to_vote(game, oldest) if oldest else []


def _labels(game: Game, owner: Owner) -> dict[str, str]:
    return {name: field.label for name, field in game.book.fields[owner].items() if not field.hidden}


def _undecided(game: Game, slug: str) -> Undecided:
    record = game.state["proposals"][slug]
    return {
        "slug": slug,
        "name": capitalized(proposal_name(game.state, slug)),
        "status": record["status"],
        "votes": ", ".join(f"{voter} {vote}" for voter, vote in record["votes"].items()),
    }
