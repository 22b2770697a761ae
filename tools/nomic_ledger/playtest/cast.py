"""The simulated players of one game, and the things that they can do."""

from collections.abc import Mapping, Sequence
from itertools import islice, product
from math import isqrt
from random import Random

from nomic_ledger.game.model.state import Owner
from nomic_ledger.game.rules.rulebook import CORE_MOVES
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.times import DAY
from nomic_ledger.moves import Raw
from nomic_ledger.playtest.allies import NEW_RULE, Allies
from nomic_ledger.playtest.code_outline import outline_of
from nomic_ledger.playtest.inputs import own_inputs, proposal_variations
from nomic_ledger.playtest.simulation import Simulation, shifted

TEMPERS = ("cooperative", "absent", "contrary", "self-serving", "random")
MIXES = (*[TEMPERS] * 3, ("cooperative", "self-serving"), ("cooperative", "contrary"), ("random",))
MAX_CAST = 6
TRIES = 6
WAITS = (3600, DAY, DAY, 8 * DAY, 31 * DAY, 100 * DAY)
SCALARS = ("whole", "number", "flag", "choice", "player", "text")


class Cast:
    """The few players who are active in one game. Any others are absent, or all vote alike."""

    def __init__(self, sim: Simulation, random: Random) -> None:
        self.sim = sim
        self.random = random
        self.allies = Allies(sim, random)
        self.chooser = self.allies.chooser
        self.changes_settings = False
        self.others_vote = False
        self._mix: Sequence[str] = random.choice(MIXES)
        self._tempers: dict[str, str] = {}

    @classmethod
    def of_recent_movers(cls, sim: Simulation, random: Random) -> "Cast":
        cast = cls(sim, random)
        movers = dict.fromkeys(
            move.player for move in reversed(sim.log) if move.player in sim.state["players"]
        )
        for handle in [*movers, *sim.players[:MAX_CAST]][:MAX_CAST]:
            cast._seat(handle)
        return cast

    def gather(self, least: int = 1) -> None:
        """Takes some of the players into the cast, and newcomers if they are too few."""
        players, size = self.sim.players, self.random.randint(least, MAX_CAST)
        for handle in self.random.sample(players, min(size, len(players))):
            self._seat(handle)
        for _ in range(size - len(self._tempers)):
            self._join(self.sim.new_handle())

    def play(self, rounds: int, agreed: Raw = "") -> None:
        """Plays a whole short game. If a change is agreed, the cast first votes it through."""
        self.changes_settings, self.others_vote = self._chance(0.25), self._chance(0.3)
        self.gather()
        if agreed:
            self.adopt(agreed)
        for _ in range(rounds):
            self._round()

    def movers(self) -> list[str]:
        """Returns those who are likely to have a move: the cast, and whoever the game has named."""
        return list(dict.fromkeys([*self._present(), *self.allies.named_players()]))

    def attempt(self, name: str, mover: str, choice: int | None = None) -> bool:
        form = self.sim.forms.get(name)
        return form is not None and self.sim.move(mover, name, self.chooser.inputs(form, mover, choice))

    def make(self, name: str) -> bool:
        """Has some player make a move, and now and then repeat it, to reach a count or a limit."""
        sim, players = self.sim, self.sim.players
        if name == "join":
            gone = [handle for handle in self._tempers if handle not in players]
            return self._join(self.random.choice([*gone, *gone, sim.new_handle()]))
        if name == "revise":
            return any(self._revise(slug) for slug in self.live_proposals()[-1:])
        movers = (
            self._present() + self.allies.named_players() + self.random.sample(players, min(len(players), 2))
        )
        if not any(self.attempt(name, self.random.choice(movers)) for _ in range(TRIES if movers else 0)):
            return False
        made, alike = sim.log[-1], self._chance(0.5)
        for _ in range(self.random.choice((1, 2, 3, 6, 15, 25)) if self._chance(0.1) else 0):
            if not (sim.move(made.player, name, made.fields) if alike else self.attempt(name, made.player)):
                break
        return True

    def exchange(self, name: str) -> None:
        """Makes a move, and often answers it with another of the same rule, as an offer is accepted."""
        is_made = self.make(name) or (self._chance(0.5) and self._enrich_and_retry(name))
        if is_made and name not in CORE_MOVES and (form := self.sim.forms.get(name)):
            replies = [each.name for each in self.sim.forms.values() if each.rule == form.rule]
            replies = [each for each in replies if each != name and each not in CORE_MOVES]
            if replies and self._chance(0.5):
                self.make(self.random.choice(replies))

    def _enrich_and_retry(self, name: str) -> bool:
        """Votes a player plenty of something that the move's rule mentions, and has them try the move."""
        form, present = self.sim.forms.get(name), self._present()
        if form is None or form.rule is None or name in CORE_MOVES or not present:
            return False
        mentioned = sorted(outline_of(self.sim.state["rules"][str(form.rule)]["code"]).fields)
        mover = self.random.choice(present)
        for change in self._set_a_field(mover, True, {"player": mentioned, "game": []}):
            self.adopt(change)
            return any(self.attempt(name, mover) for _ in range(TRIES))
        return False

    def other_moves(self, count: int) -> None:
        """Makes some moves that are neither proposals nor votes."""
        for _ in range(count):
            if self.sim.state["_expected"] and self._chance(0.2):
                self.do_as_expected()
            elif names := [name for name in self.sim.forms if name not in ("propose", "vote")]:
                self.make(self.random.choices(names, list(map(self._interest, names)))[0])

    def do_as_expected(self) -> None:
        expected = self.random.choice(list(islice(reversed(self.sim.state["_expected"].values()), MAX_CAST)))
        player, name = expected["player"], expected["move"]
        if name == "propose":
            self.propose(player)
        elif name == "vote":
            self.vote_once()
        elif form := self.sim.forms.get(name):
            self.sim.move(player, name, self.chooser.inputs(form, player) | expected["inputs"])

    def propose(self, author: str | None = None) -> None:
        form, present, slug = self.sim.forms.get("propose"), self._present(), self.sim.new_slug()
        if form is None or not present:
            return
        author = author or self.random.choice(present)
        given = self._draft(author)
        if self._chance(0.6) and self.sim.move(
            author, "propose", given | self.chooser.inputs(form, author), slug
        ):
            return
        # The rules may insist on a change, or on whose turn it is.
        if not self.allies.propose(author, given, slug) and "changes" not in given:
            self.allies.propose(author, {**given, "changes": [NEW_RULE]}, slug)

    def propose_and_revise(self) -> None:
        """Makes each kind of proposal until one is revised, since the rules may allow that of only some."""
        for author, inputs in product(self._present()[:1], proposal_variations(self.sim)):
            slug = self.sim.new_slug()
            if self.allies.propose(author, self._draft(author) | inputs, slug) and self._revise(slug):
                return

    def adopt(self, change: Raw = "") -> None:
        """Votes a change through. Given none, votes through a waiting proposal or a harmless new one."""
        self._vote_to_the_end(change, self.allies.votes_in_favour()[:1])

    def defeat(self) -> None:
        self._vote_to_the_end("", self.sim.game.book.sides[1:] if self._chance(0.7) else ())

    def adopt_a_value(self, fields: Mapping[Owner, Sequence[str]]) -> None:
        """Adopts a proposal that sets a field, usually one of those named."""
        for author in self._present()[:1]:
            for change in self._set_a_field(author, False, fields if self._chance(0.8) else None):
                self.adopt(change)

    def vote_once(self) -> None:
        live, voters, options = self.live_proposals(), self._present(), self.allies.votes_in_favour()
        if live and voters and options:
            vote = self.random.choice([*options, *self.sim.game.book.sides])
            self._cast_vote(self.random.choice(voters), vote, self.random.choice(live))

    def advance(self) -> None:
        if live := self.live_proposals():
            self.allies.move_along(self.random.choice(live))

    def await_timer(self) -> None:
        self.sim.await_timer()

    def idle(self) -> None:
        self.sim.wait(shifted(self.sim.now, self.random.choice(WAITS)))

    def _seat(self, handle: str) -> None:
        self._tempers.setdefault(handle, self.random.choice(self._mix))

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _present(self) -> list[str]:
        return [handle for handle in self._tempers if self.sim.state["players"][handle]["active"]]

    def live_proposals(self) -> list[str]:
        """Returns the latest simulated proposals that are undecided. Real ones get no simulated votes."""
        slugs = dict.fromkeys(move.slug for move in self.sim.log if move.kind == "propose")
        live = [slug for slug in slugs if slug in self.sim.state["_undecided"] and self.sim.is_live(slug)]
        return live[-3:]

    def _join(self, handle: str) -> bool:
        has_joined = self._chance(0.3) and self.attempt("join", handle)
        if has_joined := has_joined or self.allies.insist(handle, "join", {}):
            self._seat(handle)
        return has_joined

    def _vote_to_the_end(self, change: Raw, votes: Sequence[str]) -> None:
        sim, present = self.sim, self._present()
        if (live := self.live_proposals()) and not change and self._chance(0.7):
            slug = self.random.choice(live)
        else:
            slug = sim.new_slug()
            given: dict[str, Raw] = {"title": "A playtest", "changes": [change or NEW_RULE]}
            if not present or not self.allies.propose(self.random.choice(present), given, slug):
                return
        # A small game votes in full, since its rules may need every vote.
        voters = sim.players if self.others_vote or len(sim.players) <= 2 * MAX_CAST else present
        cast = sim.state["proposals"][slug]["votes"]
        self.allies.carry(slug, {voter: vote for vote in votes for voter in voters if voter not in cast})

    def _round(self) -> None:
        sim = self.sim
        self.other_moves(self.random.randint(0, 4))
        if self._chance(0.85):
            self.propose()
        for _ in range(3):
            live = self.live_proposals()
            self.other_moves(self.random.choice((0, 0, 1, 2)))
            for slug in live:
                self._vote(slug)
            self.other_moves(self.random.choice((0, 0, 0, 1)))
            if (
                not live
                or self._chance(0.08)
                or not sim.is_live(live[-1])
                or not self.allies.move_along(live[-1])
            ):
                break
        if self._chance(0.3):
            self.await_timer()
        if self._chance(0.15):
            self.idle()

    def _draft(self, author: str) -> dict[str, Raw]:
        changes = self._changes(author)
        return {"title": "A playtest", "changes": changes} if changes else {"title": "A playtest"}

    def _revise(self, slug: str) -> bool:
        author, form = self.sim.state["proposals"][slug]["author"], self.sim.forms["revise"]
        return self.sim.move(author, "propose", self._draft(author) | self.chooser.inputs(form, author), slug)

    def _changes(self, author: str) -> list[Raw]:
        """Chooses a proposal's changes. They never repeal or write code, which could break any game."""
        if self._tempers.get(author) == "self-serving" or self._chance(0.15):
            return self._set_a_field(author, greedy=True)
        if self.changes_settings and self._chance(0.6):
            return self._change_a_setting(author)
        if self._chance(0.5):
            return self._set_a_field(author, greedy=False)
        rules = list(self.sim.state["rules"])
        amend: Raw = {"amend": self.random.choice(rules or ["0"]), "title": "Amended in a playtest"}
        return self.random.choice([[], [NEW_RULE], [amend]])

    def _set_a_field(
        self, author: str, greedy: bool, among: Mapping[Owner, Sequence[str]] | None = None
    ) -> list[Raw]:
        owners: tuple[Owner, ...] = ("player", "game") if greedy else ("player", "game", "rule")
        fields = [
            (owner, name, field)
            for owner in owners
            for name, field in self.sim.game.book.fields[owner].items()
            if not (field.hidden or field.own)
            and (field.kind.type in SCALARS or owner == "rule")
            and (among is None or name in among[owner])
        ]
        if not fields:
            return []
        weights = [1 if field.kind.type == "text" else 6 if field.score else 3 for _, _, field in fields]
        owner, name, field = self.random.choices(fields, weights)[0]
        chooser = self.chooser
        value = chooser.greatest(field.kind, author) if greedy else chooser.value(field.kind, author, [])
        if owner == "rule":  # of a new rule that does nothing, as the field may decide a rule's fate
            return [{**NEW_RULE, name: value}]
        if owner == "game":
            return [{"game": {name: value}}]
        player = author if greedy else self.random.choice(self._present() or [author])
        return [{"player": player, "set": {name: value}}]

    def _change_a_setting(self, author: str) -> list[Raw]:
        rules = self.sim.state["rules"]
        settings = [(number, name) for number, rule in rules.items() for name in rule["settings"]]
        if not settings:
            return []
        number, name = self.random.choice(settings)
        value = self.chooser.value(Kind.from_json(rules[number]["_kinds"][name]), author, [int(number)])
        return [{"amend": number, "settings": {name: value}}]

    def _vote(self, slug: str) -> None:
        sim, proposal = self.sim, self.sim.state["proposals"][slug]
        options, sides = self.allies.votes_in_favour(), sim.game.book.sides
        for voter in sim.players if self.others_vote else self._present():
            temper = self._tempers.get(voter, "cooperative")
            if not options or not sim.is_live(slug):
                return
            if temper == "absent" or (voter in proposal["votes"] and not self._chance(0.1)):
                continue
            if temper == "random" or not sides:
                vote = self.random.choice(options)
            elif temper == "contrary" or (temper == "self-serving" and voter != proposal["author"]):
                vote = sides[1]
            else:
                vote = options[0]
            self._cast_vote(voter, vote, slug)

    def _cast_vote(self, voter: str, vote: str, slug: str) -> None:
        if form := self.sim.forms.get("vote"):
            extras = self.chooser.inputs(form, voter) if own_inputs(form) else {}
            self.sim.move(voter, "vote", {"vote": vote, **extras}, slug)

    def _interest(self, name: str) -> int:
        """Returns how often to try a move. New and rare moves get most, as their code is least explored."""
        is_new = not self.sim.focus.isdisjoint(self.sim.rules_behind(self.sim.forms[name]))
        return 1 + (8_000 if is_new else 1_000) // isqrt(1 + self.sim.accepted[name])
