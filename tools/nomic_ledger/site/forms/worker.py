"""Answer the requests of a page's web worker. Both ways they are JSON."""

import json

from nomic_ledger.browser.practice import Practice
from nomic_ledger.browser.snapshot import open_snapshot
from nomic_ledger.browser.verdicts import reviewed, verdict
from nomic_ledger.game.state.times import readable
from nomic_ledger.roomy_stack import on_roomy_stack
from nomic_ledger.site.forms.table import form_in, view_of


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
                answer = view_of(game)
            case "form":
                answer = form_in(self.practice, request["move"])
        return json.dumps(answer)
