"""Play random legal and illegal moves through check, tally, verify and build.

    PYTHONPATH=tests python -m fuzz.whole_games [--first-seed 0] [--games 100] [--moves 40]

The seed picks the ruleset, the recipes and whether moves are sealed. Now and then a tally lacks the secret.
After every move, a plain proposal must still be made, decided and shown, and the promises in
`invariants.py` must hold. A game that fails is kept.
"""

import argparse
import os
import random
import shutil
import sys
import time
import traceback
from contextlib import suppress
from copy import copy
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

from fuzz import awkward, invariants
from nomic_ledger import sealing
from nomic_ledger.game.founding import read_ruleset
from nomic_ledger.game.play.forms import forms
from nomic_ledger.game.state.limits import MAX_RUNNING_MOVES
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.operations.new_game import ruleset_files
from nomic_ledger.unforeseen import RAISE_BUGS
from support import REPOSITORY, Table

RULESETS = ("macronomic", "paranoia", "suber")
# They fit the first two rulesets, and none keeps a plain proposal from being decided.
RECIPES = ["action", "acts", "judgements", "sunset", "transfers", "withdrawal"]
SEALED_RECIPES = ["sealed-votes", "sealed-auction"]
FLOODS = {"call": {"statement": "It is so."}, "auction": {"lot": "A hat"}}
SECRET = "a long and fictional secret, for the fuzzer alone"
FROZEN = REPOSITORY / "tests/fixtures/format-1"
MAX_PAGE_BYTES = 1_000_000
SLOW_SECONDS = 5


def next_to_move(table):
    """Let the turn that is under way end. A stuck one takes the repair that the manual gives."""
    table.tally(table.day + 8)
    stuck = [slug for slug, proposal in table.state()["proposals"].items() if proposal["status"] == "stuck"]
    if stuck:
        changes = [{"proposal": slug, "set": {"status": "rejected"}} for slug in stuck]
        table.write("players/keeper/unstick.md", move="repair", reason="It is stuck.", changes=changes)
        table.tally()
    return table.state()["game"]["turn"]


class Fuzzer:
    def __init__(self, folder, seed):
        self.folder, self.chance, self.count = folder, random.Random(seed), 0
        ruleset = RULESETS[seed % len(RULESETS)]
        self.has_seals = seed % 2 == 1 and seed % 5 != 4
        if seed % 5 == 4 and (FROZEN / ruleset).exists():  # as the first release stored it
            self.table = Table.copy_of(FROZEN / ruleset, folder / "game", day=365)
        else:
            recipes = [] if ruleset == "suber" else self.chance.sample(RECIPES, seed % 5)
            recipes += SEALED_RECIPES if self.has_seals else []
            self.table = Table(folder / "game", ruleset, ["ada", "bo"], recipes)
        self.ledger = Ledger.open(self.table.root)
        founded = read_ruleset(ruleset_files(ruleset)).rules.values()
        self.founding_titles = {rule.change["enact"] for rule in founded}

    @patch.dict(os.environ)
    def play(self, moves, moves_between_builds):
        for self.count in range(1, moves + 1):
            started = time.process_time()
            os.environ[sealing.SECRET_VARIABLE] = self.chance.choice([*[SECRET] * 9, ""])
            self.send_something()
            self.table.check(code=(0, 1))
            self.table.tally()
            if (seconds := time.process_time() - started) > SLOW_SECONDS:
                print(f"Move {self.count} in {self.folder} took {seconds:.0f} s.", flush=True)
            first, self.ledger = self.ledger.journal.count + 1, Ledger.open(self.table.root)
            invariants.require_all(self.ledger, first)
            os.environ[sealing.SECRET_VARIABLE] = SECRET
            self.require_a_living_game(
                with_site=self.count % moves_between_builds == 0 or self.count == moves
            )

    def require_a_living_game(self, with_site):
        table = copy(self.table)
        table.root = shutil.copytree(self.table.root, self.folder / "probe")
        table.join("newcomer")
        author, changes = "newcomer", None
        if table.ruleset == "suber":
            author, changes = next_to_move(table), [{"enact": "Plain", "text": "A turn needs one change."}]
        table.propose("plain", author, changes, title="A plain proposal")
        table.vote("plain", newcomer="FOR")
        table.tally(table.day + 45)
        status = table.state()["proposals"]["plain"]["status"]
        assert status in ("adopted", "rejected")
        page = table.read("proposals/plain/README.md")
        assert "A plain proposal" in page and status in page.lower()
        assert max(path.stat().st_size for path in table.root.rglob("README.md")) < MAX_PAGE_BYTES
        if with_site:
            assert "Waiting for a tally" not in table.run("verify")
            table.run("build")
            assert "A plain proposal" in table.read("site/proposals/plain/index.html")
            assert max(path.stat().st_size for path in table.root.rglob("*.html")) < MAX_PAGE_BYTES
        shutil.rmtree(table.root)

    def send_something(self):
        weights = {
            self.join: 2,
            self.propose: 4,
            self.adopt_a_rule: 3,
            self.vote: 3,
            self.offered_move: 6,
            self.sealed_move: 8 if self.has_seals else 0,
            self.flood: 0.7,
            self.repeal: 1,
            self.decide_by_repair: 1,
            self.repair: 1,
            self.redact: 1,
            self.rename: 1,
            self.damage: 2,
            self.wait: 2,
            self.upgrade: 0.5,
        }
        self.chance.choices(list(weights), list(weights.values()))[0]()

    def one_of(self, things):
        """Mostly one of the things, and now and then a name for nothing."""
        things = list(things)
        return (
            self.chance.choice(things) if things and self.chance.random() < 0.9 else awkward.name(self.chance)
        )

    def player(self):
        return self.one_of(self.ledger.state["players"])

    def author(self, otherwise):
        """The player whose turn it is, in a game with turns."""
        return self.ledger.state["game"].get("turn") or otherwise

    def file_of(self, handle):
        return f"players/{handle}/{self.count}.md"

    def recorded_file(self):
        return self.chance.choice(sorted(self.ledger.index.files))

    def join(self):
        details = {"email": "a@example.org"} if self.table.ruleset == "macronomic" else {}
        file = self.file_of(awkward.name(self.chance))
        self.table.write(file, move="join", name=awkward.markdown(self.chance), **details)

    def new_rule(self):
        chance, setting = self.chance, awkward.field_name(self.chance)
        rule = {"enact": awkward.line(chance), "text": f"{awkward.markdown(chance)} {{{setting}}}"}
        rule["settings"] = {setting: awkward.scalar(chance)}
        if chance.random() < 0.4:
            rule["keeps"] = {awkward.field_name(chance): chance.choice(["0", "tea", "true"])}
        if chance.random() < 0.7:
            rule["code"] = awkward.rule_code(chance)
        return rule

    def changes(self):
        chance, state = self.chance, self.ledger.state
        own_rules = [number for number in state["rules"] if not state["rules"][number]["code"]][-2:]
        fields = self.one_of(state["_fields"]["player"])
        targets = [f"game.{self.one_of(state['_fields']['game'])}", f"players()[0].{fields}"]
        choices = [
            self.new_rule(),
            {"run": awkward.statement(chance, ["x"])},
            {"run": awkward.statement(chance, targets)},
            {"amend": self.one_of(state["rules"]), "text": awkward.markdown(chance)},
            {"amend": self.one_of(state["rules"]), "title": awkward.line(chance)},
            {"repeal": self.one_of(own_rules)},
            {"player": self.player(), chance.choice(["add", "set"]): {fields: awkward.scalar(chance)}},
        ]
        return chance.sample(choices, chance.randint(1, 2))

    def propose(self):
        slug, chance = awkward.name(self.chance), self.chance
        texts = {"title": awkward.line(chance), "body": awkward.markdown(chance)}
        self.table.propose(slug, self.author(self.player()), self.changes(), **texts)

    def adopt_a_rule(self):
        slug = f"rule-{self.count}"
        author = next_to_move(self.table) if self.table.ruleset == "suber" else "ada"
        self.table.propose(slug, author, [self.new_rule()])
        self.table.tally()  # which gives a box of sealed votes its key
        for handle in self.ledger.state["players"]:
            self.table.run("vote", slug, "FOR", f"--as={handle}", "--now", self.table.now, code=(0, 1))
        self.table.tally()
        self.table.day += 15

    def vote(self):
        slug, handle = self.one_of(self.ledger.state["_undecided"]), self.player()
        vote, body = self.one_of(self.ledger.game.book.vote_options), awkward.markdown(self.chance)
        self.table.write(f"proposals/{slug}/votes/{handle}.md", player=handle, vote=vote, body=body)

    def offered_move(self):
        offered = [form for form in forms(self.ledger.game).values() if not form.for_maintainers]
        made_up = [form for form in offered if form.name in awkward.WORDS]
        form = self.chance.choice(made_up if made_up and self.chance.random() < 0.6 else offered)
        inputs = {
            key: self.value_for(kind) for key, kind in form.inputs.items() if self.chance.random() < 0.9
        }
        fields = {**inputs, "move": form.name, "body": awkward.markdown(self.chance)}
        self.table.write(self.file_of(self.player()), **fields)

    def sealed_move(self):
        """Mostly a true seal. Otherwise it is made for another player, or holds anything at all."""
        chance, handle = self.chance, self.player()
        boxes = self.ledger.state["_boxes"].values()
        boxes = [box for box in boxes if "public_key" in box and "private_key" not in box]
        if not boxes:
            self.table.write(self.file_of(handle), move="auction", lot=awkward.line(chance))
            return
        box = chance.choice(boxes)
        likely = [*self.ledger.game.book.vote_options] if box["move"] == "vote" else ["1", "5", "20"]
        unlikely = [awkward.scalar(chance), awkward.line(chance), None, 1.5, [], {"items": [0]}]
        inputs = {
            name: chance.choice(likely if chance.random() < 0.7 else unlikely) for name in box["sealed"]
        }
        envelope = "junk"
        with suppress(sealing.TooLong):
            envelope = sealing.seal(box["public_key"], box["id"], self.one_of([handle]), inputs)
        self.table.write(self.file_of(handle), move=box["move"], sealed=envelope, **box["inputs"])

    def value_for(self, kind):
        chance, state = self.chance, self.ledger.state
        fitting = {
            "player": self.player(),
            "proposal": self.one_of(state["proposals"]),
            "rule": self.one_of(state["rules"]),
            "choice": self.one_of(getattr(kind, "choices", ())),
            "whole": chance.choice(awkward.NUMBERS),
            "number": chance.choice(awkward.NUMBERS),
            "flag": chance.choice(["true", "false"]),
            "time": chance.choice(awkward.TIMES),
            "text": awkward.markdown(chance),
            "table": {awkward.name(chance): awkward.scalar(chance) for _ in range(3)},
            "list": [awkward.scalar(chance) for _ in range(3)],
            "votes": {self.one_of(state["_undecided"]): "FOR"},
        }
        return (
            fitting.get(kind.type, "1") if chance.random() < 0.85 else chance.choice(list(fitting.values()))
        )

    def repair(self):
        reason = awkward.markdown(self.chance)
        self.table.write(self.file_of("keeper"), move="repair", reason=reason, changes=self.changes())

    def flood(self):
        """One player sends more of one move than a share allows, and then another player sends one."""
        offered = forms(self.ledger.game)
        name = next((name for name in FLOODS if name in offered), None)
        players = active_handles(self.ledger.state)
        if name and len(players) > 1:
            flooder, other = self.chance.sample(players, 2)
            for number, handle in enumerate([*[flooder] * (MAX_RUNNING_MOVES + 5), other]):
                self.table.write(f"players/{handle}/{self.count}-{number}.md", move=name, **FLOODS[name])

    def repeal(self):
        """Repeal a rule that came from a recipe or from play."""
        rules = self.ledger.state["rules"].items()
        added = [
            n for n, rule in rules if rule["title"] not in self.founding_titles and not rule["amendment"]
        ]
        changes = [{"repeal": self.one_of(added), "retire": self.chance.choice(["true", "false"])}]
        self.table.write(self.file_of("keeper"), move="repair", reason="Enough.", changes=changes)

    def decide_by_repair(self):
        status = self.chance.choice(["adopted", "rejected"])
        changes = [{"proposal": self.one_of(self.ledger.state["_undecided"]), "set": {"status": status}}]
        self.table.write(self.file_of("keeper"), move="repair", reason="Enough.", changes=changes)

    def redact(self):
        self.table.write(self.file_of("keeper"), move="redact", path=self.recorded_file(), reason="Rude.")

    def rename(self):
        file = self.table.root / self.recorded_file()
        if file.name != "proposal.md" and file.exists():
            file.rename(file.with_name(f"renamed-{self.count}.md"))

    def damage(self):
        """Send a copy of an earlier file with some of its bytes changed."""
        file = self.table.root / self.recorded_file()
        data = bytearray(file.read_bytes() if file.exists() else b"---\n")
        data = bytearray(b"".join(row for row in data.splitlines(True) if not row.startswith(b"at:")))
        for _ in range(self.chance.randint(1, 3)):
            place = self.chance.randrange(len(data) + 1)
            scrap = self.chance.choice([b"", b"\xff", awkward.markdown(self.chance).encode()])
            data[place : place + self.chance.randint(0, 4)] = scrap
        is_proposal = file.name == "proposal.md"
        path = f"proposals/damaged-{self.count}/proposal.md" if is_proposal else self.file_of(self.player())
        self.table.write_raw(path, bytes(data))

    def upgrade(self):
        self.table.run("upgrade")
        shutil.rmtree(self.table.root / "tools")  # its copy of the engine would only slow the probes

    def wait(self):
        self.table.day += self.chance.choice([1, 8, 15])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--moves", type=int, default=40)
    options = parser.parse_args()
    os.environ[RAISE_BUGS] = "1"
    failures = 0
    for seed in range(options.first_seed, options.first_seed + options.games):
        fuzzer = Fuzzer(Path(mkdtemp(prefix=f"nomic-fuzz-{seed}-")), seed)
        try:
            fuzzer.play(options.moves, moves_between_builds=20)
        except Exception:
            failures += 1
            print(f"Seed {seed} failed at move {fuzzer.count}. The game is in {fuzzer.folder}.")
            print(traceback.format_exc(limit=-4), flush=True)
        else:
            shutil.rmtree(fuzzer.folder)
            print(f"Seed {seed} passed.", flush=True)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
