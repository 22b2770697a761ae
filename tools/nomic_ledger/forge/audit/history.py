"""Hold the receipts to git history: every merged move is recorded, in order, and as its file has it."""

from functools import cache

import orjson

from nomic_ledger.forge.audit.claims import Claims, caught
from nomic_ledger.forge.hosts.git import Commit, FileChange, Git
from nomic_ledger.forge.receiving import gate
from nomic_ledger.game.model.entries import Entry
from nomic_ledger.game.model.forge import commit_of, is_commit, is_merge
from nomic_ledger.ledger.journal import FOLDER, Journal
from nomic_ledger.ledger.receipts import file_of
from nomic_ledger.moves import digest, read_move


def check_history(claims: Claims, git: Git, journal: Journal, commits: list[Commit], tip: str) -> None:
    """Raises Tampered unless the claims fit `commits`, the first-parent history up to their cursor."""
    places = {claims.start: 0} | {commit.sha: place for place, commit in enumerate(commits, start=1)}
    done, last_span, seen = 0, None, set[str]()

    @cache
    def changed(first: int, end: int) -> dict[str, FileChange]:
        if end - first == 1:
            return {change.path: change for change in commits[first].changes}
        return {change.path: change for change in git.diff(commits[first].parents[0], commits[end - 1].sha)}

    def require_recorded(entry: Entry, spans: list[tuple[int, int]]) -> None:
        for changes in (changed(*span) for span in spans):
            for path, change in changes.items() if len(changes) <= gate.MAX_FILES else ():
                if change.is_move and (path, digest(git.read(change))) not in claims.recorded:
                    raise caught(journal, entry, f"passes over {path}, which no entry records")

    def each_commit(first: int, end: int) -> list[tuple[int, int]]:
        """What lies outside a pull request was pushed, and each commit of it stands alone."""
        return [(place, place + 1) for place in range(first, end)]

    for entry in claims.entries:
        receipt, file = entry["receipt"], file_of(entry)
        end = places.get(commit_of(receipt), -1)
        if not is_commit(receipt):
            if end < done:
                raise caught(journal, entry, "names a commit that is not next in the branch's history")
            require_recorded(entry, each_commit(done, end))
            done, last_span = end, None
            _check_posted_file(claims, git, journal, entry, tip)
            continue
        span = first, end = places.get(receipt["base"], -1), end
        if span != last_span:
            if not done <= first < end:
                raise caught(journal, entry, "names a merge that is not next in the branch's history")
            require_recorded(
                entry, [*each_commit(done, first), span] if is_merge(receipt) else each_commit(done, end)
            )
            done, last_span, seen = end, span, set()
        if file:
            path, changes = file["path"], changed(*span)
            found = [changes.get(path)] if changes else git.listing(commit_of(receipt), path)
            move = read_move(path, git.read(found[0])) if found and found[0] else None
            if move is None or path in seen or not claims.is_file_of(entry, move):
                raise caught(journal, entry, f"is not what its merge left in {path}")
            seen.add(path)


def _check_posted_file(claims: Claims, git: Git, journal: Journal, entry: Entry, tip: str) -> None:
    """Raises Tampered if the file that a tally wrote for an entry is unchanged, and says otherwise."""
    file = file_of(entry)
    assert file is not None
    data = git.read_path(tip, file["path"])
    if (
        data
        and digest(data) == file["digest"]
        and not claims.is_file_of(entry, read_move(file["path"], data))
    ):
        raise caught(journal, entry, f"is not what {file['path']} says")


def entries_at(git: Git, commit: str, journal: Journal) -> int | None:
    """Returns how many entries the ledger had at a commit; None if this journal does not go on from it."""
    segments = [file for file in git.listing(commit, FOLDER) if file.path.endswith(".jsonl")]
    if not segments:
        return 0
    try:
        last = orjson.loads(git.read(segments[-1], most=2**31).splitlines()[-1])
        number = int(last["n"])
        return number if number > 0 and journal.read(number)["hash"] == last["hash"] else None
    except (ValueError, LookupError, TypeError):
        return None
