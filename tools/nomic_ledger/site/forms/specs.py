"""The spec of each form that a game offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from nomic_ledger.browser.snapshot import WrittenProposal
from nomic_ledger.game.core import Game
from nomic_ledger.game.explain.phrases import capitalized, name_in_words
from nomic_ledger.game.play.forms import Form
from nomic_ledger.game.state.boxes import SEALED_VOTE
from nomic_ledger.game.state.limits import MAX_BALLOT_VOTES, MAX_TITLE
from nomic_ledger.report.addresses import Repository
from nomic_ledger.site.forms.editor import editor_spec
from nomic_ledger.site.forms.fields import FieldMaker, as_sentence
from nomic_ledger.site.forms.hand_kept import act_options, fit_act, fit_record, is_about_acts
from nomic_ledger.site.forms.holdings import holdings_for
from nomic_ledger.site.forms.possible import Possibilities
from nomic_ledger.site.forms.sealing import sealing_spec
from nomic_ledger.site.forms.sources import revision_source
from nomic_ledger.site.forms.spec import ForgeLinks, FormField, OpenProposal, Spec, StartingFile, Voting

TITLES = {
    "join": "Join the game",
    "propose": "Make a proposal",
    "ballot": "Vote",
    "revise": "Revise a proposal",
    "record": "Record a value",
}


def form_titles(forms: Mapping[str, Form]) -> dict[str, str]:
    """Returns the forms that have a page, by move. A single vote is cast from its proposal's page."""
    return {
        name: TITLES.get(name) or capitalized(name_in_words(name))
        for name in forms
        if name != "vote" and (name != "ballot" or "vote" in forms)
    }


@dataclass(frozen=True)
class FormContext:
    """What the forms depend on, beyond the game's state."""

    votable: Sequence[str]
    revisable: Mapping[str, WrittenProposal]
    starting_files: Mapping[str, list[StartingFile]]  # by move, for all but a revision
    awaiting: Sequence[str] | None = None  # the proposals to carry out, if they are known
    repository: Repository | None = None
    can_seal: bool = False
    is_practice: bool = False


class Specs:
    def __init__(self, game: Game, forms: Mapping[str, Form], given: FormContext) -> None:
        self.game, self.forms, self.given = game, forms, given
        self.fields = FieldMaker(game.state)
        self.possibilities = Possibilities(game)

    def of(self, form: Form) -> Spec:
        inputs = self._inputs(form)
        judged = self.forms["vote"] if form.name == "ballot" else form
        spec: Spec = {
            "move": form.name,
            "isDated": not self.game.state["_forge"],
            "practiceTime": self.game.now if self.given.is_practice else None,
            "forMaintainers": form.for_maintainers,
            "players": [handle for handle, _ in self.fields.players],
            "handle": self._handle(form),
            "inputs": inputs,
            "body": _body(self.game, form),
            "possible": [] if form.name == "vote" else self.possibilities.of(form.name, inputs),
            "holdings": holdings_for(self.game, judged),
            "sources": self._sources(form),
            "forge": self._forge(form),
            "sealing": sealing_spec(self.game.state, judged, self.given.can_seal),
        }
        if any(each["type"] == "changes" for each in inputs):
            spec["editor"] = editor_spec(self.game, self.fields, form.name)
        if form.name in ("vote", "ballot"):
            spec["voting"] = self._voting
        return spec

    def _inputs(self, form: Form) -> list[FormField]:
        inputs = {name: self.fields.of(name, kind.to_json()) for name, kind in form.inputs.items()}
        if form.name in ("propose", "revise"):
            inputs["title"]["maxLength"] = MAX_TITLE
        elif form.name == "vote":
            del inputs["proposal"]  # it is the page's
        elif form.name == "record":
            fit_record(self.game, self.fields, inputs)
        elif is_about_acts(self.game, form.name) and form.name == "act":
            fit_act(inputs)
        elif is_about_acts(self.game, form.name):
            inputs["act"] |= {"help": "", "options": act_options(self.game)}
        elif form.name == "carry-out" and self.given.awaiting is not None:
            inputs["proposal"]["options"] = [self.fields.proposal(slug) for slug in self.given.awaiting]
        return list(inputs.values())

    def _handle(self, form: Form) -> FormField:
        if self.given.is_practice and form.name != "join" and self.fields.players:
            return {"label": "Act as", "type": "player", "options": self.fields.players, "required": True}
        words, repository = "The name that you play under.", self.given.repository
        if repository and form.name == "join":
            words += f" Your user name on {repository.host} will do."
        return {"label": "Your handle", "type": "text", "help": words, "required": True}

    def _sources(self, form: Form) -> list[StartingFile]:
        if form.name == "revise":
            return [revision_source(self.fields, form, *each) for each in self.given.revisable.items()]
        return self.given.starting_files.get(form.name, [])

    def _forge(self, form: Form) -> ForgeLinks | None:
        if not (repository := self.given.repository):
            return None
        state = self.game.state
        undecided = state["_undecided"] if form.name == "propose" else ()
        return {
            "kind": repository.kind,
            "host": repository.host,
            "new": repository.url("new"),
            "edit": repository.url("edit"),
            "recorded": [state["proposals"][slug]["_path"] for slug in undecided],
            "newIssue": repository.new_issue
            if repository.takes_issues and not form.for_maintainers
            else None,
        }

    @cached_property
    def _voting(self) -> Voting:
        # Votes have a budget of their own, so that many open proposals take nothing from other forms.
        inputs, possibilities = self._inputs(self.forms["vote"]), Possibilities(self.game)
        tones = dict(zip(self.game.book.sides, ("good", "bad"), strict=False))
        return {
            "options": [
                {"value": vote, "help": as_sentence(words), "tone": tones.get(vote, "other")}
                for vote, words in self.game.book.vote_options.items()
            ],
            "extras": [each for each in inputs if each["name"] != "vote"],
            "proposals": [self._open_proposal(slug, inputs, possibilities) for slug in self.given.votable],
            "maxVotes": MAX_BALLOT_VOTES,
        }

    def _open_proposal(
        self, slug: str, inputs: list[FormField], possibilities: Possibilities
    ) -> OpenProposal:
        proposal = self.game.state["proposals"][slug]
        cast: dict[str, list[str]] = {}
        for handle, vote in proposal["votes"].items():
            words = "You have sent a sealed vote." if vote == SEALED_VOTE else f"You have voted {vote}."
            cast.setdefault(words, []).append(handle)
        return {
            "slug": slug,
            "title": self.fields.proposal(slug)[1],
            "author": proposal["author"],
            "closes": proposal["closes"],
            "cast": cast,
            "possible": possibilities.of_vote(slug, inputs),
        }


def _body(game: Game, form: Form) -> FormField | None:
    if form.name == "act" and is_about_acts(game, form.name):
        return {"label": "What you do", "type": "text", "rows": 2, "isFirst": True}
    if form.name in ("propose", "revise"):
        return {"label": "The case for it", "type": "text", "rows": 4}
    return None if form.name == "join" else {"label": "Comment", "type": "text", "rows": 2}
