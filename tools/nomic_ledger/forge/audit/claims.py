"""What an attached game's entries claim, gathered while its ledger is replayed."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from nomic_ledger.forge.hosts.forge import Forge
from nomic_ledger.forge.hosts.git import Git
from nomic_ledger.forge.hosts.port import Account, Pull
from nomic_ledger.forge.receiving import gate
from nomic_ledger.forge.settings.move import SettingsChange
from nomic_ledger.game.model.effects import path_of, value_of
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import account_of, clerk_of, commit_of, thread_of
from nomic_ledger.game.model.state import State, empty_state
from nomic_ledger.game.play.forms import PRIVATE
from nomic_ledger.game.state.store import clone, fold
from nomic_ledger.instructions.account import is_backed_by, was_read, written_fields
from nomic_ledger.ledger import migration
from nomic_ledger.ledger.intake import SETTINGS_MOVE
from nomic_ledger.ledger.journal import Journal, Tampered, hash_of_body
from nomic_ledger.ledger.receipts import file_of
from nomic_ledger.moves import Move

FEW = 5  # past this many, a list is cheaper than a request for each


@dataclass
class Claims:
    """The entries with receipts that come after the first `trusted`, and what is needed to check them."""

    trusted: int = 0
    start: str = ""  # the commit up to which the trusted entries account for the branch
    last_time: str = ""
    entries: list[Entry] = field(default_factory=list)
    recorded: set[tuple[str, str]] = field(default_factory=set)  # each path, with every digest that it had
    threads: dict[str, int | None] = field(default_factory=dict)  # of each proposal
    _states: dict[int, State] = field(default_factory=dict)  # before each settings move
    _roles: State = field(default_factory=empty_state)  # only the forge's settings, and who plays
    last_upgrade: int = 0  # an earlier release wrote the entries before this one
    _read_loosely: set[int] = field(default_factory=set)

    def watch(self, entry: Entry) -> None:
        """Take note of the next entry of a replay."""
        details, self.last_time = entry.get("details", {}), entry["at"]
        if file := file_of(entry):
            self.recorded.add((file["path"], file["digest"]))
        if "digest" in details:
            self.recorded.add((details["path"], details["digest"]))
        if "proposal" in entry and not entry.get("void"):
            self.threads.setdefault(entry["proposal"], thread_of(entry.get("receipt")))
        if "receipt" in entry and entry["n"] > self.trusted:
            self.entries.append(
                {**entry, "body": "", "effects": entry["effects"] if "file" in details else []}
            )
            if "file" in details:
                self._states[entry["n"]] = clone(self._roles)
            if migration.read_files_loosely(self._roles):
                self._read_loosely.add(entry["n"])
        elif "receipt" in entry:
            self.start = commit_of(entry["receipt"])
        for effect in entry["effects"]:
            table, *keys = path_of(effect) or [""]
            if table in ("_about", "_forge", "_accounts") or (table == "players" and len(keys) == 1):
                fold(self._roles, [effect])
        if migration.is_from_earlier_release(self._roles):
            self.last_upgrade = entry["n"] + 1
        self.start = self.start or self._roles["_forge"].get("start", "")

    @property
    def cursor(self) -> str:
        return commit_of(self.entries[-1]["receipt"]) if self.entries else self.start

    def is_file_of(self, entry: Entry, move: Move) -> bool:
        """Whether an entry records this very file, and says of it what it says."""
        file = file_of(entry)
        if file is None or move.digest != file["digest"]:
            return False
        if entry.get("void"):
            return True
        is_own = move.player == file.get("player") or not (move.player or clerk_of(entry.get("receipt")))
        if "move" in entry and entry["move"].get("proposal") != move.proposal:
            return False
        if move.problems:  # only a loose reader would have taken it
            return is_own and entry["n"] in self._read_loosely and move.kind == file.get("kind")
        return is_own and self.says_the_same(entry, move)

    def says_the_same(self, entry: Entry, move: Move) -> bool:
        """Whether an accepted entry has a move's kind, fields and body."""
        if "move" not in entry:
            return move.kind == SETTINGS_MOVE and self._settings_agree(entry, move)
        record, body = entry["move"], hash_of_body(move.body) if move.body.strip() else None
        written = {
            key: raw for key, raw in move.fields.items() if key != "changes" or raw or not was_read(entry)
        }
        may_be_cut = entry["n"] in self._read_loosely
        return (
            (record["kind"], entry.get("body_hash")) == (move.kind, body)
            and _same(written_fields(entry), written, move.kind, may_be_cut)
            and is_backed_by(entry, move.body)
        )

    def _settings_agree(self, entry: Entry, move: Move) -> bool:
        state, accounts = self._states[entry["n"]], entry["details"].get("accounts", {})

        def look_up(login: str) -> Account | None:
            return Account(int(accounts[login][0]), str(accounts[login][1])) if login in accounts else None

        asked = SettingsChange(state, move, account_of(entry["receipt"]) or 0, entry["at"], look_up)
        is_approved = "approved_by" in entry["receipt"] or not gate.needs_approval(state, move)
        made = [(path_of(effect), value_of(effect)) for effect in entry["effects"]]
        return is_approved and not asked.problems and all(write in asked.writes for write in made)


@dataclass
class Evidence:
    """What a source holds its receipts to: the ledger's claims, git, and the forge."""

    claims: Claims
    forge: Forge
    git: Git
    journal: Journal
    branch: str
    _pulls: dict[int, Pull | None] = field(default_factory=dict)

    def pulls(self, numbers: Collection[int], since: str) -> dict[int, Pull | None]:
        """Returns some pull requests that changed after a time, with None for each that is hidden or gone."""
        if len(numbers) > FEW:
            self._pulls |= {pull.number: pull for pull in self.forge.closed_pulls(since)}
        self._pulls |= {each: self.forge.pull(each) for each in sorted(numbers) if each not in self._pulls}
        return {number: self._pulls[number] for number in sorted(numbers)}

    def caught(self, entry: Entry, words: str) -> Tampered:
        return caught(self.journal, entry, words)


def caught(journal: Journal, entry: Entry, words: str) -> Tampered:
    return Tampered(*journal.place_of(entry["n"]), f"Entry {entry['n']} {words}.")


def _same(recorded: Any, written: Any, kind: str, may_be_cut: bool) -> bool:
    """Whether a recorded value is the written one, but for what is private and a ballot's unread votes."""
    if recorded == PRIVATE or (kind == "ballot" and recorded == ""):
        return True
    if isinstance(recorded, list):
        is_alike = isinstance(written, list) and len(written) == len(recorded)
        return is_alike and all(
            _same(*pair, kind, may_be_cut) for pair in zip(recorded, written, strict=True)
        )
    if not isinstance(recorded, dict):
        return bool(recorded == written) or (may_be_cut and migration.is_loose_reading(recorded, written))
    written = {"vote": written} if isinstance(written, str) else written
    keys = recorded.keys() - ({"proposal"} if kind == "ballot" else set())
    return isinstance(written, dict) and all(
        key in recorded and key in written and _same(recorded[key], written[key], kind, may_be_cut)
        for key in keys | written.keys()
    )
