"""Live views through which rule code reads and changes stored tables and lists."""

from collections.abc import Callable, Iterator
from typing import Any

from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Location
from nomic_ledger.game.model.state import Stored
from nomic_ledger.game.state.errors import Unfit
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.limits import MAX_STORED_SIZE
from nomic_ledger.game.state.values import as_number, in_table, stored_key, stored_size, to_stored
from nomic_ledger.language import HostDict, HostList, Misuse

WRITE_STEPS = 40
# The kind of each item of a typed list or table, and how to give rule code a value of that kind.
Items = tuple[Kind, Callable[[Game, Kind, Stored, Location | None], Any]]


def view_of(game: Game, stored: Stored, path: Location | None, items: Items | None = None) -> Any:
    """Returns a stored value as rule code sees it. Without a path it is read-only."""
    if type(stored) is dict:
        number = as_number(stored)
        return TableView(game, stored, path, items) if number is None else number
    return ListView(game, stored, path, items) if type(stored) is list else stored


def count_growth(game: Game, growth: int) -> None:
    """Adds to the total size of what rules store, or raises Unfit if that would pass its limit."""
    total = game.state["_counters"]["stored"] + growth
    if growth > 0 and total > MAX_STORED_SIZE:
        raise Unfit(f"The rules may store {MAX_STORED_SIZE:,} characters in all.", "Delete old entries.")
    game.store.set(["_counters", "stored"], total)


def require_writable(game: Game, path: Location) -> None:
    """Stops a proposal's changes from altering that proposal, which could lift the limits on them."""
    amending = game.step.amending
    if amending and path[0] == "proposals" and path[1] == amending.proposal:
        raise Unfit("A proposal cannot be altered while its changes are being applied.")


class _View:
    """What the views of tables and of lists share: reading items, and checked and counted writes."""

    def __init__(self, game: Game, data: Stored, path: Location | None, typed: Items | None = None) -> None:
        self.game = game
        self.data = data
        self.path = path
        self.typed = typed

    def __len__(self) -> int:
        return len(self.data)

    def _item(self, key: str | int) -> Any:
        item = self.data[key]
        if self.typed is None and type(item) is not dict and type(item) is not list:
            return item
        path = None if self.path is None else [*self.path, key]
        if self.typed is None:
            return view_of(self.game, item, path)
        kind, runtime_value = self.typed
        return runtime_value(self.game, kind, item, path)

    def _place(self, key: str | int) -> Location:
        """Returns the path to write a key at. Raises if the view is read-only, or its value was moved."""
        if self.path is None:
            raise Misuse("This cannot be changed. Copy it with dict(...) or list(...) first.")
        self.game.meter.charge(WRITE_STEPS)
        require_writable(self.game, self.path)
        try:
            attached = self.game.store.get(self.path) is self.data
        except (LookupError, TypeError):
            attached = False
        if not attached:
            raise Misuse("This was moved or replaced after you read it. Read it from the game again.")
        return [*self.path, key]

    def _stored(self, value: Any, place: Location) -> Any:
        game = self.game
        stored = to_stored(value, game.meter, len(place) - 2)
        if self.typed:
            self.typed[0].check(stored, game.state)
        game.require_allowed(place, stored)
        return in_table(place[-1], stored)

    def _size_of(self, key: str | int) -> int:
        size = stored_size(self.data[key]) + (len(key) if isinstance(key, str) else 0)
        self.game.meter.charge(size // 8)
        return size

    def _put(self, key: str | int, value: Any, exists: bool) -> None:
        place = self._place(key)
        before = self._size_of(key) if exists else 0
        self.game.store.set(place, self._stored(value, place))
        count_growth(self.game, self._size_of(key) - before)

    def _remove(self, key: str | int) -> None:
        place = self._place(key)
        self.game.require_allowed(place, None)
        self.game.meter.charge(len(self.data) // 4)
        count_growth(self.game, -self._size_of(key))
        self.game.store.delete(place)


class TableView(_View, HostDict):
    def __getitem__(self, key: Any) -> Any:
        return self._item(stored_key(key))

    def __contains__(self, key: object) -> bool:
        return key is not None and stored_key(key) in self.data

    def get(self, key: Any, default: Any = None) -> Any:
        name = None if key is None else stored_key(key)
        return self._item(name) if name is not None and name in self.data else default

    def __iter__(self) -> Iterator[str]:
        self.game.meter.charge(len(self.data) // 16)
        return iter(list(self.data))

    def __setitem__(self, key: Any, value: Any) -> None:
        name = stored_key(key)
        self._put(name, value, name in self.data)

    def __delitem__(self, key: Any) -> None:
        name = stored_key(key)
        if name not in self.data:
            raise KeyError(name)
        self._remove(name)


class VotesView(TableView):
    """A proposal's votes by handle. Each player has one at most, so they do not count as stored."""

    def __setitem__(self, key: Any, value: Any) -> None:
        handle = stored_key(key)
        if handle not in self.game.state["players"] or type(value) is not str or len(value) > 100:
            raise Unfit("Votes go by a player's handle, and each is a word.")
        place = self._place(handle)
        self.game.require_allowed(place, value)
        self.game.store.set(place, value)

    def _remove(self, key: str | int) -> None:
        place = self._place(key)
        self.game.require_allowed(place, None)
        self.game.meter.charge(len(self.data) // 4)
        self.game.store.delete(place)


class ListView(_View, HostList):
    def __getitem__(self, index: Any) -> Any:
        return self._item(index)

    def __setitem__(self, index: Any, value: Any) -> None:
        self._put(index, value, exists=True)

    def __delitem__(self, index: Any) -> None:
        self._remove(index)

    def insert(self, index: int, value: Any) -> None:
        place = self._place(index)
        self.game.meter.charge((len(self.data) - index) // 16)
        self.game.store.insert(place, self._stored(value, place))
        count_growth(self.game, self._size_of(index))
