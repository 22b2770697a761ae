"""Values to try in a move or a change, taken from the kinds, settings and figures in the rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from random import Random

from nomic_ledger.game.model.state import RuleVersion, Stored, fields_of
from nomic_ledger.game.play.forms import Form
from nomic_ledger.game.play.way_finding import Fields, highest_first
from nomic_ledger.game.rules.versions import blank_rule
from nomic_ledger.game.state.kinds import Kind, TextKind
from nomic_ledger.game.state.times import DAY
from nomic_ledger.game.state.values import as_number, to_raw
from nomic_ledger.moves import Raw
from nomic_ledger.playtest.code_outline import LARGEST, outline_of
from nomic_ledger.playtest.simulation import Simulation, shifted

ORDINARY_NUMBERS = (0, 1, 1, 2, 3, -1, 10, 100)
LARGE = 1_000_000
ORDINARY_TEXTS = ("one", "two", "1", "0", "Some more words")
SENTENCE = "This sentence is here to satisfy any rule that asks for a good many words or letters."
RECENT = 4
MAX_VARIATIONS = 10  # of one choice
ENGINE_INPUTS = {
    "propose": ("title", "changes"),
    "revise": ("title", "changes"),
    "vote": ("proposal", "vote"),
}


def own_inputs(form: Form) -> dict[str, Kind]:
    """Returns what a move takes besides the parts that the engine gives it."""
    return {name: kind for name, kind in form.inputs.items() if name not in ENGINE_INPUTS.get(form.name, ())}


def options_of(kind: Kind) -> tuple[str, ...]:
    """Returns every value of a flag or a choice, and none for any other kind."""
    return ("true", "false") if kind.type == "flag" else kind.choices if kind.type == "choice" else ()


def proposal_variations(sim: Simulation) -> list[Fields]:
    """Returns the inputs for a proposal that makes no choice, and then for each value of each choice."""
    form = sim.forms.get("propose")
    variations: list[Fields] = [{}]
    for name, kind in own_inputs(form).items() if form else ():
        variations += [{name: value} for value in highest_first(kind)[:MAX_VARIATIONS]]
    return variations


def extreme_settings(rules: Mapping[str, RuleVersion]) -> list[dict[str, Raw]]:
    """Returns an amendment for each end of each setting's range, for zero, and for each other choice."""
    amendments: list[dict[str, Raw]] = []
    for number, rule in rules.items():
        for name, value in rule["settings"].items():
            kind = Kind.from_json(rule["_kinds"][name])
            ends = list(options_of(kind))
            if kind.type in ("whole", "number"):
                low, high = -LARGEST if kind.min else -1, LARGEST if kind.max else LARGE
                ends = [_within(kind, end) for end in (0, low, high)]
            others = [end for end in dict.fromkeys(ends) if end != to_raw(value)]
            amendments += [{"amend": number, "settings": {name: end}} for end in others]
    return amendments


def _within(kind: Kind, number: int | Fraction) -> str:
    number = max(-LARGEST, min(number if kind.type == "number" else int(number), LARGEST))
    low, high = as_number(kind.min), as_number(kind.max)
    number = number if low is None else max(number, low)
    return str(number if high is None else min(number, high))


class InputChooser:
    def __init__(self, sim: Simulation, random: Random) -> None:
        self.sim = sim
        self.random = random

    def plain_inputs(self, form: Form, mover: str) -> dict[str, Raw]:
        """Returns a plain value for each input that a move needs."""
        return {
            name: self._plain(form, name, kind, mover)
            for name, kind in own_inputs(form).items()
            if kind.required
        }

    def wordy_inputs(self, form: Form, mover: str) -> dict[str, Raw]:
        """Returns the plain inputs, with a whole sentence for every text."""
        texts = [name for name, kind in own_inputs(form).items() if kind.type == "text" and not kind.private]
        return self.plain_inputs(form, mover) | dict.fromkeys(texts, SENTENCE)

    def _plain(self, form: Form, name: str, kind: Kind, mover: str) -> Raw:
        if offered := self.sim.offered(form.name, name, mover):
            return self._among(offered, kind, 0)
        if kind.type in ("text", "player"):
            return f"{mover}@example.org" if kind.private else mover
        if kind.type in ("whole", "number", "flag", "choice"):
            return to_raw(kind.initial)
        return self.value(kind, mover, [])

    def inputs(self, form: Form, mover: str, choice: int | None = None) -> dict[str, Raw]:
        """Returns random values for a move. Successive numbers for `choice` go through its choices."""
        book, rules = self.sim.game.book, self.sim.rules_behind(form)
        fields: dict[str, Raw] = {}
        for name, kind in own_inputs(form).items():
            options = options_of(kind)
            if choice is not None and options and not self.sim.offered(form.name, name, mover):
                choice, place = divmod(choice, len(options))
                fields[name] = options[place]
            elif kind.required or self.random.random() < 0.45:
                fields[name] = self._input(form, name, kind, mover, rules, choice)
        if form.name == "record":
            owner, rule = book.by_hand[str(fields["field"])]
            fields["value"] = self.value(book.fields[owner][str(fields["field"])].kind, mover, [rule])
        return fields

    def _input(
        self, form: Form, name: str, kind: Kind, mover: str, rules: list[int], choice: int | None
    ) -> Raw:
        # What the rules offer is tried most, and other values too, since a player can send any.
        if self.random.random() < 0.75 and (offered := self.sim.offered(form.name, name, mover)):
            return self._among(offered, kind, choice)
        # A move often takes up what an earlier one named, under the same heading.
        echoes = [move.fields[name] for move in self.sim.log[-RECENT:] if name in move.fields]
        if echoes and self.random.random() < 0.35:
            return self.random.choice((echoes[-1], self.random.choice(echoes)))
        return self.value(kind, mover, rules)

    def _among(self, offered: list[str], kind: Kind, choice: int | None) -> Raw:
        if kind.type not in ("list", "table"):
            return self.random.choice(offered) if choice is None else offered[choice % len(offered)]
        some = self.random.sample(
            offered, self.random.choice((len(offered), self.random.randint(1, len(offered))))
        )
        if kind.type == "list":
            return list[Raw](some)
        return {key: self.value(kind.item or TextKind(), key, []) for key in some}

    def value(self, kind: Kind, mover: str, rules: list[int]) -> Raw:
        """Returns a random value of the kind. Its figures and words come mostly from the named rules."""
        choice, state = self.random.choice, self.sim.state
        if kind.type in ("whole", "number"):
            return self._number(kind, mover, rules)
        if kind.type == "text":
            return choice(self._texts(mover, rules))
        if kind.type == "flag":
            return choice(options_of(kind))
        if kind.type == "choice":
            return choice(choice((kind.choices, kind.choices, (kind.choices[0], kind.choices[-1]))))
        if kind.type == "player":
            return choice(self.sim.players or [mover])
        if kind.type == "proposal":
            recent = list(islice(reversed(state["proposals"]), RECENT)) or ["none"]
            return str(choice(choice((recent, recent[:1]))))
        if kind.type == "rule":
            return str(choice(list(state["rules"]) or [0]))
        if kind.type == "time":
            times = [shifted(self.sim.now, seconds) for seconds in (-DAY, 0, 3600, 2 * DAY, 30 * DAY)]
            return choice(choice((times, kind.choices or times)))
        return self._collection(kind, mover, rules)

    def _texts(self, mover: str, rules: list[int]) -> Sequence[str]:
        """Returns some texts that belong together, such as the words of one rule's code."""
        keys, code = self._stored_keys(mover), self._rule(rules)["code"]
        pools = [ORDINARY_TEXTS, keys, outline_of(code).words, [mover]]
        return self.random.choice([pool for pool in pools if pool])

    def _collection(self, kind: Kind, mover: str, rules: list[int]) -> Raw:
        text, count = TextKind(), self.random.choice((1, 1, 2, 3, 6))
        items = [self.value(kind.item or text, mover, rules) for _ in range(count)]
        if kind.type == "table":
            keys = self._texts(mover, rules)
            return {self.random.choice(keys): item for item in items}
        if self.random.random() < 0.7:  # as a ranking must be
            return [item for place, item in enumerate(items) if item not in items[:place]]
        return items

    def greatest(self, kind: Kind, mover: str) -> Raw:
        """Returns the highest value of a kind, which a self-serving player proposes for themselves."""
        if kind.type in ("whole", "number"):
            return _within(kind, LARGE)
        if kind.type == "choice":
            return kind.choices[-1]
        return {"flag": "true", "player": mover}.get(kind.type) or self.value(kind, mover, [])

    def _number(self, kind: Kind, mover: str, rules: list[int]) -> str:
        choice, rule = self.random.choice, self._rule(rules)
        pools: list[Sequence[int | Fraction]] = [
            ORDINARY_NUMBERS,
            _numbers([kind.min, kind.max]),
            [*outline_of(rule["code"]).numbers, *_numbers(rule["settings"].values())],
            _numbers(self._held(mover)),
            [int(key) for key in self._stored_keys(mover) if re.fullmatch("[0-9]{1,9}", key)],
            [self.random.randint(0, 20)],
        ]
        number = choice(choice([pool for pool in pools if pool])) + choice((0, 0, 0, 0, 1, -1))
        if kind.type == "number" and self.random.random() < 0.2:
            number = Fraction(2 * int(number) + 1, 2)
        return _within(kind, number)

    def _rule(self, likeliest: list[int]) -> RuleVersion:
        rules = self.sim.state["rules"]
        numbers = [str(number) for number in likeliest if str(number) in rules]
        if not numbers or self.random.random() < 0.3:
            numbers = [number for number, rule in rules.items() if rule["code"]]
        return rules[self.random.choice(numbers)] if numbers else blank_rule("")

    def _stored_keys(self, mover: str) -> list[str]:
        """Returns the newest keys of a stored table, by which a move may name a case or an item."""
        kept = [value for value in self._held(mover) if value and type(value) in (dict, list)]
        if not kept:
            return []
        stored = self.random.choice(kept)
        keys = list(islice(reversed(stored), RECENT))
        if type(stored) is list:
            return [str(len(stored)), *(str(key) for key in keys if type(key) in (str, int))]
        return keys

    def _held(self, mover: str) -> list[Stored]:
        player = self.sim.state["players"].get(mover)
        return [*(fields_of(player).values() if player else ()), *self.sim.state["game"].values()]


def _numbers(values: Iterable[Stored]) -> list[int | Fraction]:
    return [number for number in map(as_number, values) if number is not None]
