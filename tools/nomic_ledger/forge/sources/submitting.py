"""Judge a submission, from whatever source. The rules judge every move but the one for the referee."""

from nomic_ledger.forge.hosts.port import Forge
from nomic_ledger.forge.settings.move import Resetting, read_settings
from nomic_ledger.game.model.entries import Details, Entry
from nomic_ledger.game.model.forge import account_of
from nomic_ledger.game.steps import Submission, verdict_on
from nomic_ledger.instructions import as_read
from nomic_ledger.ledger.intake import SETTINGS_MOVE
from nomic_ledger.ledger.ledger import Ledger
from nomic_ledger.moves import Problem


def _resetting(ledger: Ledger, forge: Forge, submission: Submission) -> Resetting:
    author = submission.receipt and account_of(submission.receipt)
    assert author is not None
    return read_settings(ledger.state, submission.move, author, submission.at, forge.account_named)


def try_out(ledger: Ledger, forge: Forge, submission: Submission) -> tuple[bool, list[Problem]]:
    """Whether it would be accepted now, and all that would be wrong with it. Nothing is recorded."""
    if submission.move.problems:
        return False, submission.move.problems
    if submission.move.kind == SETTINGS_MOVE:
        problems = _resetting(ledger, forge, submission).problems
        return not problems, problems
    verdict = verdict_on(ledger.game, as_read(ledger.state, submission))
    return verdict.accepted, [problem for problems in verdict.void for problem in problems]


def submit(ledger: Ledger, forge: Forge, submission: Submission) -> Entry:
    """Record it, as void if anything is wrong with it."""
    move = submission.move
    if move.kind == SETTINGS_MOVE and not move.problems:
        resetting = _resetting(ledger, forge, submission)
        if not resetting.problems:
            return _record_settings(ledger, submission, resetting)
        move.problems += resetting.problems
    return ledger.submit(submission)


def _record_settings(ledger: Ledger, submission: Submission, resetting: Resetting) -> Entry:
    move, store = submission.move, ledger.game.store
    for path, value in resetting.writes:
        if value is not None:
            store.set(path, value)
        elif path[-1] in store.get(path[:-1]):
            store.delete(path)
    details: Details = {
        "summary": f"{move.player} tells the referee: {'; '.join(resetting.words)}",
        "file": {"path": move.path, "digest": move.digest, "player": move.player},
        "accounts": resetting.accounts,
    }
    assert submission.receipt is not None
    entry: Entry = {"at": submission.at, "kind": "forge", "details": details, "effects": store.commit()}
    return ledger.record(entry | {"receipt": submission.receipt})
