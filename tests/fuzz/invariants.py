"""What must hold of every game after every tally."""

import re
from collections import defaultdict

from nomic_ledger.game.state.limits import MAX_RUNNING_MOVES
from nomic_ledger.game.state.lookups import active_handles, present_number

SHARED_LIMIT = re.compile(r"at once\.|characters in all|rules in force\.")


def require_all(ledger, first_new_entry):
    require_nobody_took_anothers_share(ledger, first_new_entry)
    require_a_wait(ledger.state)
    require_nothing_outlives_its_rule(ledger.state)


def set_going(state):
    """Every event, wait and box, but for a proposal's opening, close and sealed votes."""
    yield from (each for each in [*state["_deadlines"].values(), *state["_stuck"]] if "args" in each)
    yield from state["_expected"].values()
    yield from (box for box in state["_boxes"].values() if box["move"] != "vote")


def require_nobody_took_anothers_share(ledger, first_new_entry):
    for entry in ledger.entries(first_new_entry):
        assert not SHARED_LIMIT.search(entry.get("fault", {}).get("message", "")), entry
        for problem in entry.get("problems", ()):
            if "which is the limit" in problem["cause"]:
                assert entry["move"]["player"] in problem["cause"], entry
    moves = defaultdict(set)
    for starter in filter(None, (each.get("started_by") for each in set_going(ledger.state))):
        moves[starter["player"], starter["move"]].add(starter["serial"])
    assert all(len(serials) <= MAX_RUNNING_MOVES for serials in moves.values())


def require_a_wait(state):
    """Each undecided proposal, and a game with turns, waits for a time, a player, a key or a repair."""
    parked = [box["waiting"] for box in state["_boxes"].values() if "waiting" in box]
    deadlines = [*state["_deadlines"].values(), *state["_stuck"], *parked]
    waits = state["_expected"].values()
    awaited = {each.get("proposal") for each in [*deadlines, *(wait["inputs"] for wait in waits)]}
    assert state["_undecided"].keys() <= awaited
    if "turn" in state["game"] and len(active_handles(state)) > 1 and not state["_undecided"]:
        assert state["_stuck"] or any(wait["move"] == "propose" and wait["by"] for wait in waits)


def require_nothing_outlives_its_rule(state):
    rules = {each["rule"] for each in set_going(state)} - {None}
    assert {str(present_number(state, rule)) for rule in rules} <= state["rules"].keys()
