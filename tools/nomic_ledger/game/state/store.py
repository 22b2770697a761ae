"""The one place where the state changes, through effects that can be replayed or undone."""

from collections.abc import Iterable
from typing import Any, Literal, cast

from nomic_ledger.game.model.effects import REASON, Effect, Location
from nomic_ledger.game.model.state import State

WHOLE_RECORD = "*"
NOTE_FRAME = 30  # characters that a note takes besides its text
Counter = Literal["proposal", "rule", "deadline"]


def clone(value: Any) -> Any:
    """Returns a deep copy of some JSON."""
    kind = type(value)
    if kind is dict:
        return {key: clone(item) for key, item in value.items()}
    if kind is list:
        return [clone(item) for item in value]
    return value


def fold(state: State, effects: Iterable[Effect]) -> None:
    """Applies recorded effects. No rule code runs."""
    for effect in effects:
        op, path = effect[0], effect[1]
        if op == "note":
            continue
        holder: Any = state
        for key in path[:-1]:
            holder = holder[key]
        if op == "del":
            del holder[path[-1]]
        elif op == "add":
            holder.insert(path[-1], clone(effect[2]))
        else:
            value = effect[2]
            holder[path[-1]] = clone(value) if type(value) is dict or type(value) is list else value


class Store:
    """The state, with the effects that have changed it since the last commit."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.tables = cast(dict[str, Any], state)  # the same, for a key that is only known at run time
        self.effects: list[Effect] = []
        self.rule: int | None = None  # the cause of whatever changes now
        self.reason: str | None = None  # and why, in that rule's words
        self.touched: set[tuple[str, str]] = set()  # for the standing rules: (table, field)
        self.words_said = 0  # characters of explanation that rules have written, taken back or not
        self.is_rehearsing = False  # a commit then leaves the effects, to be taken back or committed later
        self._key_orders: dict[int, list[str]] = {}
        self._sizes = [0]  # of the first 0, 1, 2... effects, as far as they have been measured

    def get(self, path: Location) -> Any:
        value: Any = self.state
        for key in path:
            value = value[key]
        return value

    def find(self, path: Location) -> Any:
        """Returns the value at a path, or None if there is none."""
        try:
            return self.get(path)
        except LookupError:
            return None

    def set(self, path: Location, value: Any, op: Literal["set", "tell"] = "set") -> None:
        """Puts a value at a path, and records the effect unless nothing changes."""
        holder, key = self.get(path[:-1]), path[-1]
        if type(holder) is list or key in holder:
            was = holder[key]
            # To ==, True is 1 and the order of keys is nothing; to rule code, neither is so.
            if was == value and repr(was) == repr(value):
                return
            self._record([op, path, clone(value), self.rule, was])
        else:
            self._record([op, path, clone(value), self.rule])
        holder[key] = value

    def tell(self, path: Location, message: str | None) -> None:
        """Sets a message, whose wording no replay compares."""
        self.set(path, message, "tell")

    def insert(self, path: Location, value: Any) -> None:
        self._record(["add", path, clone(value), self.rule])
        self.get(path[:-1]).insert(path[-1], value)

    def append(self, path: Location, value: Any) -> int:
        index = len(self.get(path))
        self.insert([*path, index], value)
        return index

    def delete(self, path: Location) -> None:
        holder = self.get(path[:-1])
        order = list(holder) if type(holder) is dict else None
        self._record(["del", path, None, self.rule, holder.pop(path[-1])])
        if order:  # rule code sees the order of keys, so an undo must restore it
            self._key_orders[len(self.effects) - 1] = order

    def note(self, text: str, about: Location | None = None) -> None:
        self.effects.append(["note", about or [], text, self.rule])

    def say(self, text: str, about: Location | None = None) -> None:
        """Adds a note that rule code asked for, which counts towards its rule's daily limit."""
        self.words_said += NOTE_FRAME + len(text)
        self.note(text, about)

    def add_void(self, path: str, reason: str) -> None:
        """Lists a move's file as void."""
        index = self.append(["void"], {"path": path})
        self.tell(["void", index, "reason"], reason)

    def count(self, counter: Counter) -> int:
        """Raises a counter by one, and returns it."""
        number = self.state["_counters"][counter] + 1
        self.set(["_counters", counter], number)
        return number

    def skip_to(self, counter: Counter, next_number: int) -> None:
        """Makes a counter give this number next, unless it is past it, so that no number is used twice."""
        self.set(["_counters", counter], max(self.state["_counters"][counter], next_number - 1))

    def _record(self, effect: Effect) -> None:
        path = effect[1]
        if self.reason and path[0][0] != "_":
            self.words_said += len(self.reason)
            self.effects.append(["note", [REASON], self.reason, self.rule])
        self.effects.append(effect)
        if path[0] == "game":
            self.touched.add(("game", path[1]))
        else:
            self.touched.add((path[0], path[2] if len(path) > 2 else WHOLE_RECORD))

    def fits(self, first: int, limit: float) -> bool:
        """Returns whether the effects from `first` on stay within a size. It stops once they do not."""
        sizes = self._sizes
        total = sizes[-1]
        for effect in self.effects[len(sizes) - 1 :]:
            if effect[0] != "note" and effect[0] != "tell":  # no result may depend on wording
                total += len(ascii(effect))  # quick, and the same on every Python
            sizes.append(total)
            if total > limit and len(sizes) > first and total - sizes[first] > limit:
                return False
        return total - sizes[first] <= limit

    def size_from(self, first: int) -> int:
        """Returns the size in characters of the effects from `first` on."""
        self.fits(first, 2**63)
        return self._sizes[-1] - self._sizes[first]

    def undo(self, keep: int) -> None:
        """Takes back every effect but the first `keep`."""
        del self._sizes[keep + 1 :]
        while len(self.effects) > keep:
            op, path, _, _, *was = self.effects.pop()
            if op == "note":
                continue
            holder, key = self.get(path[:-1]), path[-1]
            if not was:
                del holder[key]
            elif op != "del":
                holder[key] = was[0]
            elif type(holder) is list:
                holder.insert(key, was[0])
            else:
                holder[key] = was[0]
                for name in self._key_orders.pop(len(self.effects)):
                    holder[name] = holder.pop(name)

    def commit(self) -> list[Effect]:
        """Returns the effects so far, which can then no longer be undone."""
        if self.is_rehearsing:
            return list(self.effects)
        effects, self.effects = self.effects, []
        self._key_orders.clear()
        del self._sizes[1:]
        self.touched.clear()
        return effects
