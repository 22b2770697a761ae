"""What still stands between a game and being played on its forge."""

from collections.abc import Iterator
from pathlib import Path

from nomic_ledger.forge.hosts.port import Diagnosis, ForgeError
from nomic_ledger.forge.referee.alarms import DUTIES, FAILURES_TO_TELL, Alarm
from nomic_ledger.forge.referee.recording import audit_last_tally
from nomic_ledger.forge.referee.referee import Referee, open_referee
from nomic_ledger.forge.settings.attachment import attachment, token
from nomic_ledger.forge.settings.move import MERGE_SETTINGS
from nomic_ledger.game.model.forge import takes_comments
from nomic_ledger.game.model.state import State
from nomic_ledger.game.state.errors import listed
from nomic_ledger.game.state.lookups import active_handles
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.secret import keyholder, seals_moves, secret_warnings
from nomic_ledger.sealing import SECRET_VARIABLE


def examine(root: Path) -> Iterator[Diagnosis]:
    about = attachment(root)
    if not about:
        yield Diagnosis("wrong", "The game is not attached. Run `nomic launch ADDRESS`.")
        return
    with open_referee(root) as referee:
        repository = referee.forge.repository()
        if repository.id != about["id"]:
            yield Diagnosis(
                "wrong", f"{about['web']} is now another repository than the one that was attached."
            )
            return
        yield Diagnosis("ok", f"The game is attached to {about['web']}.")
        if repository.name != about["repository"]:
            yield Diagnosis(
                "advice", f"It is now called {repository.name}. Send a referee-settings `address`."
            )
        if repository.default_branch != about["branch"]:
            yield Diagnosis(
                "wrong", f"Make {about['branch']} the default branch: workflows run from that one."
            )
        referee.refresh()
        if pushed := attachment(referee.worktree.root):
            yield from _game(referee)
        else:
            yield Diagnosis("wrong", "The forge's copy is not attached yet. Commit everything, and push.")
        yield from referee.forge.examine(about["branch"], takes_comments(pushed or about))
        yield from _failures(referee, about["web"])


def _failures(referee: Referee, web: str) -> Iterator[Diagnosis]:
    issues = referee.forge.own_issues() if token() else []
    for name, duty in DUTIES.items():
        alarm = Alarm(referee, name)
        runs = alarm.failed_runs()
        reports = [f"{web}/issues/{issue.thread}" for issue in alarm.among(issues)]
        if reports or len(runs) >= FAILURES_TO_TELL:
            yield Diagnosis("wrong", f"{duty.trouble}. See {' and '.join(runs[:1] + reports)}")
        elif runs:
            yield Diagnosis("advice", f"A workflow has failed, and will be tried again. See {runs[0]}")


def _game(referee: Referee) -> Iterator[Diagnosis]:
    try:
        audit_last_tally(referee)
    except Unusable as error:
        if isinstance(error, ForgeError) and error.status:
            raise
        yield Diagnosis("wrong", f"The tally will not run. {error}")
        return
    state = referee.ledger.state
    about, seated = state["_forge"], set(state["_accounts"].values())
    yield Diagnosis("ok", f"It is maintained by {listed(about['maintainers'].values(), 'and')}.")
    if len(about["maintainers"]) == 1:
        yield Diagnosis(
            "advice",
            "The game has only one maintainer. Nobody can let players in or repair it while they are away, "
            "and nobody else is placed to notice a deleted vote. Send a referee-settings `add_maintainer`.",
        )
    if takes_comments(about):
        yield Diagnosis("ok", "Moves can be sent as comments and issues.")
    else:
        yield Diagnosis(
            "advice",
            "A vote takes a pull request. A referee-settings move with `comments: on` lets a comment do.",
        )
    if about["merge"] == "none":
        yield Diagnosis(
            "advice",
            "Every move but a vote waits for a maintainer, so a slow one makes it late. "
            "A referee-settings move with `merge: votes` lets everyday moves through.",
        )
    else:
        yield Diagnosis("ok", f"As set, {MERGE_SETTINGS[about['merge']]}.")
    yield from _secret(referee, state)
    if unseated := [handle for handle in active_handles(state) if handle not in seated]:
        remedy = "A clerk can enter their moves with /as. Or send a referee-settings `seat` and `account`."
        yield Diagnosis("advice", f"No account plays as {listed(unseated)}. {remedy}")


def _secret(referee: Referee, state: State) -> Iterator[Diagnosis]:
    if not seals_moves(state):
        return
    workflows = referee.forge.workflows
    needs = f"This game seals moves, so its tally needs {SECRET_VARIABLE}."
    is_set = workflows.has_secret(SECRET_VARIABLE) if workflows else keyholder() is not None
    if is_set is None:
        yield Diagnosis("advice", f"{needs} Only an administrator's token can see whether it is set.")
    elif not is_set:
        where = "in Settings > Secrets and variables > Actions" if workflows else "where the referee runs"
        yield Diagnosis("wrong", f"{needs} Set it {where}.")
    else:
        yield Diagnosis("ok", f"{SECRET_VARIABLE} is set.")
    for warning in secret_warnings(state):
        yield Diagnosis("wrong", warning)
