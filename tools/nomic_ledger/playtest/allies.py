"""Players who work together: to join, to propose, and to carry a proposal through whatever the rules ask."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from nomic_ledger.game.model.effects import path_of, value_of
from nomic_ledger.game.play.way_finding import naming
from nomic_ledger.game.rules.rulebook import CORE_MOVES
from nomic_ledger.moves import Raw
from nomic_ledger.playtest.inputs import InputChooser, own_inputs
from nomic_ledger.playtest.simulation import Simulation

NEW_RULE: dict[str, Raw] = {"enact": "A playtest", "text": "This rule does nothing."}
TRIES = 6
AUTHORS = 4
RECENT_EFFECTS = 30
STAGES = 8
HELPERS = 12
WAITS = 5


class Allies:
    def __init__(self, sim: Simulation, random: Random | None = None) -> None:
        self.sim = sim
        self.chooser = InputChooser(sim, random or Random(0))

    def insist(self, mover: str, name: str, given: dict[str, Raw], slug: str | None = None) -> bool:
        """Makes a move with the least that it needs, or failing that with other inputs."""
        sim = self.sim
        if (form := sim.forms.get(name)) is None:
            return sim.move(mover, name, given, slug)
        if sim.move(mover, name, self.chooser.plain_inputs(form, mover) | given, slug):
            return True
        refusal = sim.refusal
        others = TRIES if own_inputs(form).keys() - given.keys() else 0
        if others and sim.move(mover, name, self.chooser.wordy_inputs(form, mover) | given, slug):
            return True
        if any(sim.move(mover, name, self.chooser.inputs(form, mover) | given, slug) for _ in range(others)):
            return True
        sim.refusal = refusal
        return False

    def propose(self, author: str, given: dict[str, Raw], slug: str) -> bool:
        """Has the author make a proposal; or, if that is void, someone whose turn it may be."""
        sim = self.sim
        if self.insist(author, "propose", given, slug):
            return True
        refusal = sim.refusal
        others = [player for player in self.named_players() if player != author][:AUTHORS]
        if any(self.insist(player, "propose", given, slug) for player in others):
            return True
        sim.refusal = refusal
        return False

    def named_players(self) -> list[str]:
        """Returns the players whom the game has named lately or waits for: the likeliest to have a move."""
        state, book = self.sim.state, self.sim.game.book
        named: list[object] = [
            each["player"] for each in islice(reversed(state["_expected"].values()), HELPERS)
        ]
        named += [
            state["game"].get(name)
            for name, kept in book.fields["game"].items()
            if kept.kind.type == "player"
        ]
        for effect in self.sim.game.store.effects[-RECENT_EFFECTS:]:
            if path_of(effect)[:1] == ["game"]:
                value = value_of(effect)
                named += islice(value.values(), HELPERS) if type(value) is dict else [value]
        for office in book.offices:
            holder = state["game"].get(office.field)
            named.append(holder.get(office.key) if type(holder) is dict else holder)
        handles = dict.fromkeys(name for name in named if type(name) is str and name in state["players"])
        return [handle for handle in handles if state["players"][handle]["active"]]

    def recruit(self, count: int = 1) -> list[str]:
        joined = []
        for _ in range(count):
            handle = self.sim.new_handle()
            if not self.insist(handle, "join", {}):
                break
            joined.append(handle)
        return joined

    def votes_in_favour(self) -> list[str]:
        """Returns the votes that might adopt a proposal, likeliest first."""
        book = self.sim.game.book
        return list(dict.fromkeys([*book.sides[:1], *book.vote_options]))

    def votes(self, supporters: Sequence[str], dissenters: Sequence[str], choice: int = 0) -> dict[str, str]:
        """Returns each voter's vote. `choice` is the place of the supporters' among `votes_in_favour`."""
        options = self.votes_in_favour()
        votes = dict.fromkeys(supporters, options[choice % len(options)]) if options else {}
        if len(options) > 1:
            votes |= dict.fromkeys(dissenters, (self.sim.game.book.sides or options)[1])
        return votes

    def carry(self, slug: str, votes: dict[str, str]) -> None:
        """Casts these votes as soon as the rules take them, and sees the proposal to any end it has."""
        sim, waiting = self.sim, dict(votes)
        for _ in range(STAGES):
            for voter, vote in list(waiting.items()):
                if sim.is_live(slug) and self.insist(voter, "vote", {"vote": vote}, slug):
                    del waiting[voter]
            if not sim.is_live(slug) or not self.move_along(slug):
                return

    def move_along(self, slug: str) -> bool:
        """Brings on a proposal's next stage: by waiting for it, by another move, or by any timer."""
        sim = self.sim
        if (deadline := sim.deadline_of(slug)) is None and self._prompt(slug):
            return True
        if deadline := deadline or sim.deadline_of(None):
            for _ in range(WAITS):
                if sim.wait(deadline):
                    break
        return deadline is not None

    def _prompt(self, slug: str) -> bool:
        sim, status = self.sim, self.sim.status(slug)
        author = sim.state["proposals"][slug]["author"]
        for name, form in sim.forms.items():
            if name in CORE_MOVES:
                continue
            start = len(sim.log)
            # Several may have to make the same move, as with seconding. One that does not help is taken back.
            with sim.branch():
                for mover in dict.fromkeys([author, *self.named_players(), *sim.players[:HELPERS]]):
                    if sim.status(slug) == status and not sim.deadline_of(slug):
                        self.insist(mover, name, naming(form.inputs, slug))
                helped = sim.status(slug) not in (status, "rejected") or sim.deadline_of(slug)
                moves = tuple(sim.log[start:])
            if helped:
                sim.replay(moves, sim.now)
                return True
        return False
