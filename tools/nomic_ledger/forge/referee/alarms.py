"""Tell the maintainers, in one issue, that a duty keeps failing. The issue is closed once it works again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from nomic_ledger.forge.commands.labels import labelled
from nomic_ledger.forge.hosts.port import ForgeError, Post, Workflow
from nomic_ledger.forge.referee import inert
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.forge.settings.attachment import attachment
from nomic_ledger.game.state.times import seconds_between
from nomic_ledger.ledger import cache
from nomic_ledger.ledger.disk import Unusable

FAILURES_TO_TELL = 3
QUIET_SECONDS = 600  # a duty that was found to work is not asked about again for this long


class Duty(NamedTuple):
    trouble: str
    effect: str
    workflows: tuple[Workflow, ...]  # those whose runs fail with it


DutyName = Literal["tally", "publish", "news"]
DUTIES: dict[DutyName, Duty] = {
    "tally": Duty(
        "The tally keeps failing",
        "Moves may be waiting. They are not lost: each counts from when it was sent.",
        ("tally.yml", "schedule.yml"),
    ),
    "publish": Duty(
        "Publishing the site keeps failing",
        "Moves are still recorded, but the site may be out of date or unable to seal a move.",
        ("publish.yml",),
    ),
    "news": Duty("Sending the news keeps failing", "The game goes on, and the news is kept for later.", ()),
}


class Alarm:
    """One duty's failures.

    An open issue shows that it is raised; the cache only counts, and spares requests.
    """

    def __init__(self, referee: Referee, name: DutyName) -> None:
        self.referee, self.duty = referee, DUTIES[name]
        self._label, self._cache = labelled(f"alarm {name}", ""), f"alarm-{name}"
        kept: tuple[int, str] = cache.load(referee.worktree.root, self._cache) or (0, "")
        self.failures, self._noted_at = kept

    @property
    def was_well_lately(self) -> bool:
        if self.failures or not self._noted_at:
            return False
        return seconds_between(self._noted_at, self.referee.now) < QUIET_SECONDS

    def failed_runs(self) -> list[str]:
        workflows = self.referee.forge.workflows
        return workflows.failed_runs(self.referee.branch, *self.duty.workflows) if workflows else []

    def among(self, issues: Sequence[Post]) -> list[Post]:
        return [issue for issue in issues if issue.body.startswith(self._label)]

    def note(self, failures: int, cause: str = "") -> None:
        """Take note of how many times in a row the duty has failed, and open or close the issue to match."""
        forge = self.referee.forge
        cache.store(self.referee.worktree.root, self._cache, (failures, self.referee.now))
        if failures == 0:
            for issue in self.among(forge.own_issues()):
                forge.close_issue(issue.thread)
        elif failures >= FAILURES_TO_TELL and not self.among(forge.own_issues()):
            forge.open_issue(self.duty.trouble, self._label + self._report(cause))

    def _report(self, cause: str) -> str:
        return "\n\n".join(
            [
                f"**{self.duty.trouble}.** {self.duty.effect}",
                cause,
                f"For {', '.join(self._maintainers()) or 'the maintainers'}. `nomic doctor` may say more. "
                "Leave this issue open: the referee closes it once this works again.\n",
            ]
        )

    def _maintainers(self) -> list[str]:
        """Returns a mention of each maintainer. The ledger may be what is broken, so it is not folded."""
        for root in (self.referee.worktree.root, self.referee.git.root):
            with suppress(Unusable):
                ids = attachment(root).get("maintainers", {})
                accounts = [self.referee.forge.account(int(id)) for id in ids]
                return [f"@{account.login}" for account in accounts if account]
        return []


@contextmanager
def watching(referee: Referee, name: DutyName, failures: Sequence[str] = ()) -> Iterator[None]:
    """Count the work inside as failed if it raises, or if `failures` holds anything at its end."""
    try:
        yield
    except Exception as error:
        _note_failure(
            referee, name, str(error) if isinstance(error, Unusable) else "It met an unforeseen fault."
        )
        raise
    if failures:
        _note_failure(referee, name, failures[0])
    elif not (alarm := Alarm(referee, name)).was_well_lately:
        with suppress(ForgeError):  # a later run closes the issue
            alarm.note(0)


def _note_failure(referee: Referee, name: DutyName, message: str) -> None:
    """Count one more failure. A failed workflow keeps no cache, so its failed runs are counted too."""
    alarm, runs = Alarm(referee, name), []
    with suppress(ForgeError):
        runs = alarm.failed_runs()
    with suppress(ForgeError):  # the failure itself is what the run reports
        alarm.note(max(alarm.failures, len(runs)) + 1, f"The last try said: {inert.message(message[:1000])}")
