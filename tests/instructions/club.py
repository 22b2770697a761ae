"""The rules of a fictional tea club, and what a proposal's words make of them."""

from nomic_ledger.game.model.state import empty_state
from nomic_ledger.game.rules.changes import read_changes
from nomic_ledger.game.rules.versions import blank_rule, next_version
from nomic_ledger.instructions.reading import read

LANTERNS = """\
Each member owns one lantern. Someone must light it at dusk.

A lantern burns for five hours. It is then
put out by the Warden.

Lanterns are never sold."""
CHORES = """\
The chores are these:

- Sweeping, on Monday.
- Washing, on Tuesday.
- Baking, on Friday.

Nobody does two chores."""
RULES = {
    1: {"enact": "Lanterns", "text": LANTERNS},
    2: {"enact": "Chores", "text": CHORES},
    3: {
        "enact": "Voting",
        "text": "A vote is open for {days} days. It needs {quorum} voters. "
        "The chair is {chair}. Ties {ties}.",
        "settings": {
            "days": {"value": "7", "min": "1", "max": "30"},
            "quorum": "2",
            "chair": "Ada",
            "ties": {"value": "fail", "choices": ["fail", "pass", "are tossed for"]},
        },
        "code": "days = settings.days",
    },
    5: {"enact": "The Kettle", "text": "The kettle is shared. It's the Warden's to fill."},
    6: {"enact": "Ranks", "text": "The ranks are:\n\n1. Guest.\n2. Member."},
}


def state_with(rules=RULES):
    state = empty_state()
    for number, change in rules.items():
        state["rules"][str(number)] = next_version(state, blank_rule(change["enact"]), change)
    return state


CLUB = state_with()


def reading_of(body, state=CLUB):
    return read(state, "A proposal", body)


def said(body, kind, state=CLUB):
    """Each sentence of which that was found, with its advice."""
    findings = reading_of(body, state).findings
    return [(body[slice(*each["span"])], each.get("advice", "")) for each in findings if each["kind"] == kind]


def outcome(body, state=CLUB):
    """The rules as the engine changes them: by number, or by title if new. A repealed one is None."""
    reading = reading_of(body, state)
    assert reading.is_clear, said(body, "unread", state)
    changes, refusals = read_changes(reading.changes, False, state)
    assert not refusals
    changed = {}
    for change in changes:
        if "repeal" in change:
            changed[change["repeal"]] = None
        elif "enact" in change:
            changed[change["enact"]] = next_version(state, blank_rule(change["enact"]), change)
        else:
            number = change["amend"]
            changed[number] = next_version(state, changed.get(number) or state["rules"][str(number)], change)
    return changed


def texts(body, state=CLUB):
    return {key: rule and rule["text"] for key, rule in outcome(body, state).items()}
