"""Have the site published when it is behind, and notice when that keeps failing."""

from nomic_ledger.forge.referee.alarms import Alarm
from nomic_ledger.forge.referee.referee import Referee
from nomic_ledger.game.state.times import DAY, seconds_between
from nomic_ledger.ledger.journal import FOLDER

HEARTBEAT = f"{FOLDER}/tallied.txt"


def _failures_so_far(referee: Referee, has_committed: bool) -> str:
    """Returns a sentence on the latest failure to publish, and raises the alarm if it keeps failing."""
    alarm = Alarm(referee, "publish")
    if has_committed and alarm.was_well_lately:  # a busy hour has no requests to spare
        return ""
    runs = alarm.failed_runs()
    latest = f"The latest run that failed is {runs[0]}" if runs else ""
    alarm.note(len(runs), latest)
    return latest


def publish(referee: Referee, has_committed: bool) -> str:
    """Start the publishing workflow if the site is behind. Says what was done."""
    workflows = referee.forge.workflows
    if workflows is None:
        return "This forge serves no site. `nomic host` does."
    if (address := referee.served_at()) is None:
        return "Pages is not set up, so the site is not published. `nomic doctor` says how."
    published_at = None if has_committed else workflows.published_at(referee.tip)
    is_current = published_at and seconds_between(published_at, referee.now) < DAY
    if published_at and not is_current:
        # The site shows when the last tally ran, and Pages may ignore a commit that it has published before.
        heartbeat = {HEARTBEAT: f"{referee.now}\n".encode()}
        if complaint := referee.push(heartbeat, "Note that the tally ran\n"):
            return f"The site is left for the next run, since the push failed: {complaint}"
    failure = _failures_so_far(referee, has_committed)
    if not is_current:
        workflows.start("publish.yml", referee.branch, {"tallied_at": referee.now, "site_url": address})
    if failure:
        return f"Publishing has failed, and is being tried again. {failure}"
    return "The site is up to date." if is_current else "The site is being published."
