"""The commands that the workflows run."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from nomic_ledger.cli.common import Failure, say
from nomic_ledger.forge.hosts.git import GitError
from nomic_ledger.forge.hosts.port import Pull
from nomic_ledger.forge.receiving.allowance import pulls_left
from nomic_ledger.forge.receiving.gate import is_stranger
from nomic_ledger.forge.referee import announcing, publishing
from nomic_ledger.forge.referee.alarms import watching
from nomic_ledger.forge.referee.answering import Answerer
from nomic_ledger.forge.referee.bulletins import send_news
from nomic_ledger.forge.referee.merging import Merged, merge_ready
from nomic_ledger.forge.referee.recording import Recorder, Tally
from nomic_ledger.forge.referee.referee import NotAttached, Referee, open_referee
from nomic_ledger.forge.referee.triggers import is_sweep_due, need_of, read_event
from nomic_ledger.forge.referee.verdicts import VERDICTS, standing_verdict
from nomic_ledger.game.explain.phrases import counted
from nomic_ledger.ledger.disk import Unusable
from nomic_ledger.ledger.secret import secret_warnings
from nomic_ledger.unforeseen import report_caught


@click.group()
def referee() -> None:
    """Run an attached game on its forge. The token is read from NOMIC_TOKEN."""


@contextmanager
def _opened() -> Iterator[Referee]:
    try:
        with open_referee(Path.cwd()) as current:
            yield current
    except NotAttached as reason:
        say(reason)
        raise click.exceptions.Exit from None


@contextmanager
def _noting_failure(failures: list[str]) -> Iterator[None]:
    """Add any error inside to `failures`, so that trouble with one duty does not stop the next."""
    try:
        yield
    except Unusable as error:
        failures.append(str(error))
    except Exception as error:
        report_caught(error, "One of the referee's duties")
        failures.append(
            "One of the referee's duties failed through a fault in nomic-ledger. The others were done."
        )


@contextmanager
def _failing_at_the_end() -> Iterator[list[str]]:
    """Yields a list for `_noting_failure` to fill, and fails with all that it holds once the work is over."""
    failures: list[str] = []
    yield failures
    if failures:
        raise Failure("\n".join(dict.fromkeys(failures)))


def _output(name: str, is_so: bool) -> None:
    """Tell the later steps of a workflow."""
    if is_so and (path := os.environ.get("GITHUB_OUTPUT")):
        with open(path, "a", encoding="utf-8") as file:
            file.write(f"{name}=true\n")


def _say_each(lines: Iterable[str], otherwise: str = "") -> None:
    """Print each line as it comes, since the work may fail halfway."""
    has_any = False
    for line in lines:
        say(line)
        has_any = True
    if otherwise and not has_any:
        say(otherwise)


def _check_pulls(current: Referee, pulls: list[Pull], every: list[Pull], afresh: bool = False) -> None:
    """Check some pull requests. `every` lists all open ones, which count towards their authors' limits."""
    from nomic_ledger.forge.referee.checking import check_pull  # slow to import, and a tally checks nothing

    unread, state = 0, current.ledger.state
    left = {pull.number: left for pull, left in pulls_left(state, every) if not afresh}
    for pull in (each for each in pulls if left.get(each.number, 0) >= -1):
        if not afresh and not current.forge.has_requests_to_spare():
            say("The other pull requests wait for a later run, to keep some requests for recording.")
            return
        try:
            verdict, is_new = check_pull(current, pull, afresh, is_one_too_many=left.get(pull.number) == -1)
        except GitError as error:
            say(f"Pull request {pull.number}: not checked. {error}", fg="red")
            unread += 1
            continue
        heading = VERDICTS[verdict][1] if verdict in VERDICTS else "Its head has just moved"
        say(f"Pull request {pull.number}: {heading}.")
        # Whatever the verdict, a player's pull request may hold a vote that the tally will count.
        may_count = not (pull.is_draft or verdict == "no-move" or is_stranger(state, pull.author))
        _output("ready", is_new and (may_count or verdict in ("ready", "counts")))
    say(f"Checked {counted(len(pulls) - unread, 'open pull request')}.")
    if unread and afresh:
        raise click.exceptions.Exit(2)


def _check_posts(current: Referee, is_event: bool = False) -> bool:
    """Preview the posts that wait, and ask for a tally if one is needed. Returns whether it answered any."""
    from nomic_ledger.forge.referee.checking_posts import POST_VERDICTS, check_posts  # likewise

    inbox = current.read_inbox(is_quick=is_event)
    held = {version for version, preview in inbox.previews.items() if preview.stage == "unchecked"}
    answered = set()
    for post, stage in check_posts(current, inbox):
        say(f"Thread {post.thread}, {post.key}: {POST_VERDICTS[stage][1]}.")
        _output("ready", stage == "ready" or post.version in held)
        answered.add(post)
    others = (post for post in inbox.pending if post not in answered and not inbox.preview_of(post))
    _output("ready", is_event and any(others))
    return bool(answered)


def _sweep(current: Referee) -> bool:
    pulls = current.open_pulls()
    current.refresh()
    heads = {pull.head for pull in pulls}
    current.memory.checked = {head: at for head, at in current.memory.checked.items() if head in heads}
    has_answered = _check_posts(current)
    _check_pulls(current, pulls, pulls)
    return has_answered


def _check_event(current: Referee, path: Path) -> None:
    """Check what an event is about, and any pull request that has no verdict, as its run may be lost."""
    event = read_event(path)
    if not event.head and not event.thread:
        _sweep(current)
        return
    pulls = current.open_pulls()
    current.refresh()
    named = [pull for pull in pulls if pull.head == event.head or pull.number == event.thread]
    unchecked = [pull for pull in pulls if standing_verdict(current, pull) in (None, "unapproved")]
    _check_pulls(current, list(dict.fromkeys(named + unchecked)), pulls)
    if event.post:
        _output("ready", any(standing_verdict(current, pull) in ("ready", "counts") for pull in pulls))
        need = need_of(current, event.post)
        _output("ready", need == "tally")
        if need == "preview":
            _check_posts(current, is_event=True)


@referee.command()
@click.argument("number", type=click.IntRange(min=1), required=False)
@click.option(
    "--event",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Check what this workflow event is about; if it is about nothing, sweep.",
)
def check(number: int | None, event: Path | None) -> None:
    """Check one open pull request, and set its status and comment."""
    if (number is None) == (event is None):
        raise click.UsageError("Give a pull request's number, or --event.")
    with _opened() as current:
        if event:
            return _check_event(current, event)
        pulls = [pull for pull in current.open_pulls() if pull.number == number]
        if not pulls:
            raise Failure(f"There is no open pull request {number} to {current.branch}.")
        current.refresh()
        _check_pulls(current, pulls, pulls, afresh=True)


@referee.command()
def sweep() -> None:
    """Check every open pull request, and every comment or issue that has to wait."""
    with _opened() as current:
        _sweep(current)


def _merge(current: Referee, pulls: list[Pull]) -> list[Merged]:
    """Merge the pull requests that are ready. Returns what became of each."""
    results = []
    for result in merge_ready(current, pulls):
        outcome = f"not merged. {result.refusal}" if result.refusal else "merged"
        say(f"Pull request {result.pull.number}: {outcome}.")
        results.append(result)
    if any(each.refusal is None for each in results):
        current.catch_up_with_own_merges()
    else:
        say("Nothing was merged.")
    return results


def _has_news(results: list[Merged]) -> bool:
    return any(each.refusal is None and not each.is_recorded for each in results)


@referee.command()
def merge() -> None:
    """Merge the checked moves that the game lets the referee merge."""
    with _opened() as current:
        pulls = current.open_pulls()
        current.refresh()
        _output("merged", any(each.refusal is None for each in _merge(current, pulls)))


def _record(current: Referee, recorder: Recorder, failures: list[str], wait_first: bool = False) -> Tally:
    done = recorder.record(wait_first)
    if not done.has_committed:
        say("Nothing to record.")
    for notice in (*done.notices, *secret_warnings(current.ledger.state)):
        say(notice, fg="red")
    _output("committed", done.has_committed)
    with _noting_failure(failures):
        _say_each(Answerer(current, done.inbox).answer(done.outcomes, done.until) if done.inbox else ())
    return done


@referee.command()
def record() -> None:
    """Record what was merged or sent, run due deadlines, commit and push, and answer the senders."""
    with _failing_at_the_end() as failures, _opened() as current:
        _record(current, Recorder(current, say), failures)


def _announce(current: Referee, failures: list[str], done: Tally | None = None) -> None:
    """Post the news on its threads, and send it to the chats."""
    recent = done.inbox.own if done and done.inbox else []
    with _noting_failure(failures):
        _say_each(announcing.announce(current, recent), "Nothing to announce.")
    with _noting_failure(failures):
        _say_each(send_news(current))


@referee.command()
def announce() -> None:
    """Announce new players, votes, results and awaited moves, and send reminders."""
    with _failing_at_the_end() as failures, _opened() as current:
        current.refresh()
        _announce(current, failures)


def _start_sweep(current: Referee) -> None:
    if workflows := current.forge.workflows:
        workflows.start("check.yml", current.branch, {})
        say("Open pull requests and waiting moves are being checked again.")


@referee.command()
def publish() -> None:
    """Start the workflow that publishes the site, if the site is behind."""
    with _opened() as current:
        current.refresh()
        say(publishing.publish(current, has_committed=False))


@referee.command()
@click.option("--wait", type=bool, default=False, help="Whether a move has only just been sent.")
@click.option("--scheduled", type=bool, default=False, help="Whether to bring every verdict up to date.")
def tally(wait: bool, scheduled: bool) -> None:
    """Record, merge, publish and announce, as the tally's workflow does."""
    with _failing_at_the_end() as failures, _opened() as current, watching(current, "tally", failures):
        recorder = Recorder(current, say, is_quick=wait and not scheduled)
        done = _record(current, recorder, failures, wait_first=wait and not scheduled)
        pulls = [pull for pull in done.inbox.pulls.values() if pull.is_open] if done.inbox else []
        merged: list[Merged] = []
        with _noting_failure(failures):
            merged = _merge(current, pulls)
        finished = {each.pull.number for each in merged if each.is_recorded or not each.refusal}
        pulls = [pull for pull in pulls if pull.number not in finished]
        if _has_news(merged):
            _record(current, recorder, failures)
        with _noting_failure(failures):
            say(publishing.publish(current, done.has_committed))
        with _noting_failure(failures):
            if is_sweep_due(current, pulls, done, scheduled):
                _start_sweep(current)
        _announce(current, failures, done)
        _output("cache", current.keep_memory())


@referee.command()
def run() -> None:
    """Record, sweep, merge and announce, where there are no workflows."""
    with _failing_at_the_end() as failures, _opened() as current, watching(current, "tally", failures):
        recorder, has_more = Recorder(current, say), False
        current.refresh()
        recorder.audit()
        with _noting_failure(failures):
            _check_posts(current)
        done = _record(current, recorder, failures)
        with _noting_failure(failures):
            has_more = _sweep(current)
            has_more |= _has_news(_merge(current, current.open_pulls()))
        if has_more:
            _record(current, recorder, failures)
        _announce(current, failures, done)
