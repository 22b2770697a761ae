"""Setting, moving and cancelling deadlines, and the opening of a vote."""

from collections.abc import Callable
from contextlib import suppress

from nomic_ledger.game.api.records import Proposal
from nomic_ledger.game.core import Game
from nomic_ledger.game.model.effects import Location
from nomic_ledger.game.model.state import CLOSES, OPENS, Deadline, Status, Stored
from nomic_ledger.game.play.calling import announce
from nomic_ledger.game.play.expecting import end_waits
from nomic_ledger.game.play.shares import with_starter
from nomic_ledger.game.state.boxes import awaits_a_key, boxes_of
from nomic_ledger.game.state.errors import Unfit
from nomic_ledger.game.state.times import later, seconds_between


def clock_resumes(game: Game) -> str:
    """Returns the time from which periods run: now, or the end of a pause."""
    return max(game.now, game.state["_about"].get("paused_until", ""))


def due_time(game: Game, time: str) -> str:
    """Returns when something that is set for a time really comes: not in the past, nor within a pause."""
    return game.now if time <= game.now else max(time, clock_resumes(game))


def set_deadline(game: Game, deadline: Deadline) -> None:
    deadline = {**deadline, "at": due_time(game, deadline["at"])}
    game.store.set(["_deadlines", str(game.store.count("deadline"))], deadline)


def _deadline(game: Game, event: str, at: str, move: str | None) -> Deadline:
    return with_starter(game, Deadline(at=at, event=event, rule=game.acting_rule, move=move))


def schedule_event(game: Game, event: str, at: str, args: dict[str, Stored], box: str | None = None) -> None:
    deadline: Deadline = {**_deadline(game, event, at, game.step.move), "args": args}
    if box is not None:
        deadline["box"] = box
    set_deadline(game, deadline)


def _schedule_stage(game: Game, event: str, at: str, slug: str) -> None:
    path = game.state["proposals"][slug]["_path"]
    set_deadline(game, {**_deadline(game, event, at, path), "proposal": slug})


def next_deadline(game: Game) -> tuple[str, Deadline] | None:
    """Returns the id and details of the earliest deadline; of equals, the one that was set first."""
    return min(game.state["_deadlines"].items(), key=lambda item: item[1]["at"], default=None)


def due_deadline(game: Game, until: str) -> tuple[str, Deadline] | None:
    """Returns the next deadline, if it comes by then. None comes while an earlier one waits for its key."""
    due = next_deadline(game)
    if due is None or due[1]["at"] > until or (awaits_a_key(game.state) and not game.is_imagining):
        return None
    return due


def close_of(game: Game, slug: str) -> Deadline | None:
    closes = (each for each in game.state["_deadlines"].values() if each["event"] == CLOSES)
    return next((each for each in closes if each.get("proposal") == slug), None)


def drop_deadlines(game: Game, is_dropped: Callable[[Deadline], bool]) -> None:
    """Removes some deadlines, both from those to come and from those that are stuck."""
    for key, deadline in list(game.state["_deadlines"].items()):
        if is_dropped(deadline):
            game.store.delete(["_deadlines", key])
    for index, deadline in reversed(list(enumerate(game.state["_stuck"]))):
        if is_dropped(deadline):
            game.store.delete(["_stuck", index])


def cancel_deadlines(game: Game, slug: str) -> None:
    """Removes a proposal's opening or close, wherever it is waiting."""
    drop_deadlines(game, lambda deadline: deadline.get("proposal") == slug)
    for number in boxes_of(game.state, slug):
        if "waiting" in game.state["_boxes"][number]:
            game.store.delete(["_boxes", number, "waiting"])


def open_voting(game: Game, slug: str, at: str, certain: bool = True) -> None:
    """Opens a pending proposal at a time. If it may yet open sooner, `opens` stays unknown."""
    proposal = game.state["proposals"][slug]
    if proposal["status"] != "pending":
        raise Unfit(f"Proposal {proposal['number']} is {proposal['status']}, so its voting cannot open.")
    cancel_deadlines(game, slug)
    if at > game.now:
        _schedule_stage(game, OPENS, at, slug)
        game.store.set(["proposals", slug, "opens"], due_time(game, at) if certain else None)
        return
    game.store.set(["proposals", slug, "status"], "open")
    game.store.set(["proposals", slug, "opens"], game.now)
    announce(game, OPENS, {"proposal": Proposal(game, slug)})


def close_voting(game: Game, slug: str, at: str) -> None:
    """Sets when a vote closes. Even a close that is due now is a step of its own, after this one."""
    proposal = game.state["proposals"][slug]
    if proposal["status"] != "open" or game.step.closing == slug:
        raise Unfit(f"Proposal {proposal['number']} is not open, so its voting cannot close.")
    cancel_deadlines(game, slug)
    _schedule_stage(game, CLOSES, at, slug)
    game.store.set(["proposals", slug, "closes"], due_time(game, at))


def decide(game: Game, slug: str, status: Status) -> None:
    """Gives a proposal its final status, and drops its deadlines, boxes and waits."""
    cancel_deadlines(game, slug)
    game.store.set(["proposals", slug, "status"], status)
    if slug in game.state["_undecided"]:
        game.store.delete(["_undecided", slug])
    for number in boxes_of(game.state, slug):  # it was never counted, so its votes stay sealed for good
        game.store.delete(["_boxes", number])
    end_waits(game, lambda wait: wait["inputs"].get("proposal") == slug)


def retry_stuck(game: Game) -> None:
    """Sets again every deadline that faulted, and reopens the votes that were stuck."""
    while game.state["_stuck"]:
        deadline = game.state["_stuck"][0]
        game.store.delete(["_stuck", 0])
        set_deadline(game, deadline)
        if deadline["event"] == CLOSES:
            game.store.set(["proposals", deadline["proposal"], "status"], "open")
            game.store.tell(["proposals", deadline["proposal"], "reason"], None)


def pause(game: Game, until: str) -> None:
    """Stops the clock until a time, or cuts a pause short. Every deadline keeps the time that it had left."""
    seconds = seconds_between(clock_resumes(game), until)

    def postpone(path: Location) -> None:
        game.meter.charge(50)
        if (time := game.store.get(path)) and time > game.now:
            with suppress(Unfit):  # past the year 9999 it is as good as never already
                game.store.set(path, max(until, later(time, seconds)))

    game.store.set(["_about", "paused_until"], until)
    game.store.set(["_about", "paused_by"], game.acting_rule)
    for key, deadline in game.state["_deadlines"].items():
        if "proposal" in deadline:
            part = "opens" if deadline["event"] == OPENS else "closes"
            shown_at = ["proposals", deadline["proposal"], part]
            game.require_allowed(shown_at, until)
            postpone(shown_at)
        postpone(["_deadlines", key, "at"])
    for key in game.state["_expected"]:
        postpone(["_expected", key, "by"])
