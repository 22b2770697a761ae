"""Players who work together: to join, to propose, and to carry a proposal through whatever the rules ask."""

from nomic_ledger.moves import Raw
from nomic_ledger.playtest.table import Table
from nomic_ledger.playtest.values import Chooser, own_inputs

CORE_MOVES = ("join", "propose", "revise", "vote")
TRIES = 6
STAGES = 8
HELPERS = 12
WAITS = 5


class Lobby:
    def __init__(self, table: Table, chooser: Chooser) -> None:
        self.table = table
        self.chooser = chooser

    def insist(self, mover: str, name: str, given: dict[str, Raw], slug: str | None = None) -> bool:
        """Make a move with the least that it needs, or failing that with other inputs."""
        table = self.table
        if (form := table.forms.get(name)) is None:
            return table.move(mover, name, given, slug)
        if table.move(mover, name, self.chooser.plain_inputs(form, mover) | given, slug):
            return True
        refusal, others = table.refusal, TRIES if own_inputs(form).keys() - given.keys() else 0
        if any(
            table.move(mover, name, self.chooser.inputs(form, mover) | given, slug) for _ in range(others)
        ):
            return True
        table.refusal = refusal
        return False

    def recruit(self, count: int = 1) -> list[str]:
        joined = []
        for _ in range(count):
            handle = self.table.unused_name("players", "sim")
            if not self.insist(handle, "join", {}):
                break
            joined.append(handle)
        return joined

    def votes_in_favour(self) -> list[str]:
        """The votes that might adopt a proposal, likeliest first."""
        book = self.table.game.book
        return list(dict.fromkeys([*book.sides[:1], *book.vote_options]))

    def carry(self, slug: str, votes: dict[str, str]) -> None:
        """Cast these votes as soon as the rules take them, and see the proposal to its end, if it has one."""
        table, waiting = self.table, dict(votes)
        for _ in range(STAGES):
            for voter, vote in list(waiting.items()):
                if table.is_live(slug) and self.insist(voter, "vote", {"vote": vote}, slug):
                    del waiting[voter]
            if not table.is_live(slug) or not self.move_along(slug):
                return

    def move_along(self, slug: str) -> bool:
        """Bring on a proposal's next stage: by waiting for it, by a move that names it, or by any timer."""
        table = self.table
        if (deadline := table.deadline_of(slug)) is None and self._prompt(slug):
            return True
        if deadline := deadline or table.deadline_of(None):
            for _ in range(WAITS):
                if table.wait(deadline):
                    break
        return deadline is not None

    def _prompt(self, slug: str) -> bool:
        table, status = self.table, self.table.status(slug)
        author = table.state["proposals"][slug]["author"]
        for name, form in table.forms.items():
            naming: dict[str, Raw] = {
                key: slug for key, kind in form.inputs.items() if kind.type == "proposal"
            }
            if name in CORE_MOVES:
                continue
            start = len(table.log)
            # Several may have to make the same move, as with seconding. One that does not help is taken back.
            with table.branch():
                for mover in dict.fromkeys([author, *table.players[:HELPERS]]):
                    if table.status(slug) == status and not table.deadline_of(slug):
                        self.insist(mover, name, naming)
                helped = table.status(slug) not in (status, "rejected") or table.deadline_of(slug)
                steps = tuple(table.log[start:])
            if helped:
                table.replay(steps, table.now)
                return True
        return False
