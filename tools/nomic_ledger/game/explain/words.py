"""Recorded effects in plain words. Every account of a step is made from these lines.

The words for an entry depend on the state only for the fields' declarations and the proposals' numbers.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from nomic_ledger.game.explain.headlines import (
    DRAW_COUNT,
    act_in_words,
    before_first_draw,
    deadline_words,
    expectation_words,
)
from nomic_ledger.game.explain.phrases import capitalized, clipped, joined, one_line, value_in_words
from nomic_ledger.game.explain.records import field_change
from nomic_ledger.game.model.effects import (
    HEADLINE,
    REMARK,
    Effect,
    RuleChange,
    had_value,
    is_note,
    old_value_of,
    op_of,
    path_of,
    remarks_in,
    rule_changes_in,
    rule_of,
    value_of,
    with_reasons,
)
from nomic_ledger.game.model.state import (
    CLOSES,
    LAPSES,
    OPENS,
    Box,
    Deadline,
    Expectation,
    Round,
    State,
    fields_of,
)
from nomic_ledger.game.state.boxes import SEALED_VOTE, proposal_of
from nomic_ledger.game.state.fields import ENGINE_NAMES
from nomic_ledger.game.state.lookups import name_of_version
from nomic_ledger.game.state.times import readable
from nomic_ledger.game.state.values import shown

UNDRAWN = "The rest depends on a draw, which no preview shows."
MAX_LINE = 2_000  # characters
MAX_ACCOUNT = 60_000  # characters of one step's lines, beyond those that give a result
RESULTS = ("status", "tally", "applied", "reason")
LONG_PARTS = {
    "_template": "text",
    "code": "code",
    "readings": "readings",
    "keeps": "hand-kept fields",
    "_kinds": "ranges of settings",
}
UNSAID_PARTS = ("amendment", "text", "settings", "_house_rule", "_first_number", "_started_by")


class Line(NamedTuple):
    """One line of plain text, which may hold anything that a player wrote: escape it wherever it is shown."""

    text: str
    rule: int | None = None


def draws_in(effects: Iterable[Effect]) -> bool:
    return any(path_of(effect) == DRAW_COUNT for effect in effects)


def describe(effects: Iterable[Effect], state: State, preview: bool = False) -> list[Line]:
    """Returns a line for each effect that a reader cares about. A preview stops at the first draw.

    A very long account is cut, with a mark, but still gives any count, result and win.
    """
    shown_effects, ending = list(effects), []
    if preview and draws_in(shown_effects):
        known = before_first_draw(shown_effects)
        shown_effects, ending = known, [Line(UNDRAWN, rule_of(shown_effects[len(known)]))]
    account = _StepWording(shown_effects, state)
    lines: list[Line] = []
    room, is_cut = MAX_ACCOUNT, False
    for effect, reason in with_reasons(shown_effects):
        is_result = -MAX_ACCOUNT < room < 0 and _gives_result(effect)
        if is_cut and not is_result:
            continue
        for sentence in account.sentences(effect):
            if room < 0 and not is_result:
                lines.append(Line("There is more than can be shown here. The ledger has it all."))
                is_cut = True
                break
            lines.append(_line(sentence, reason, rule_of(effect)))
            room -= len(lines[-1].text) + 20  # a rule's citation takes room too
    return lines + ending


def _gives_result(effect: Effect) -> bool:
    path = path_of(effect)
    return path[:1] == ["winners"] or (len(path) == 3 and path[0] == "proposals" and path[2] in RESULTS)


@lru_cache(maxsize=4096)  # a long game says the same things again and again
def _line(sentence: str, reason: str | None, rule: int | None) -> Line:
    if reason:
        ending = "." if sentence.endswith(".") else ""
        sentence = f"{sentence.removesuffix('.')} ({reason.removesuffix('.')}){ending}"
    return Line(one_line(clipped(sentence, MAX_LINE)), rule)


class _StepWording:
    """The sentences for the effects of one step, which it must be given in order."""

    def __init__(self, effects: list[Effect], state: State) -> None:
        self.effects, self.state = effects, state
        self.newcomers: set[str] = set()
        self.remarked: dict[tuple[str, str], list[str]] | None = None
        self.renumbering: list[Effect] = []
        self.counted: set[str] = set()  # the proposals whose votes have been counted

    def sentences(self, effect: Effect) -> Iterable[str]:
        path = path_of(effect)
        if op_of(effect) == "note":
            if is_note(effect, REMARK):
                return self._remark(effect)
            return [] if is_note(effect, HEADLINE) else [value_of(effect)]
        if path[0] == "players":
            return self._player_change(effect)
        if path[0] == "proposals":
            if path[2:3] == ["tally"]:
                self.counted.add(path[1])
            return _proposal_change(effect, self.state, path[1] in self.counted) if len(path) > 2 else []
        if path[0] == "game":
            return field_change(effect, self.state, "game")
        if path[0] in ("rules", "_renumbered"):
            return self._rule_change(effect) if len(path) == 2 else []
        if path[0] == "_acts":
            return _act_change(effect, self.state, is_new=path[:2] in map(path_of, self.effects))
        return _game_event(effect, self.state)

    def _remark(self, effect: Effect) -> Iterator[str]:
        """Yields a remark the first time that it is met, with every voter of whom it was made."""
        if self.remarked is None:
            self.remarked = {}
            for remark in remarks_in(self.effects):
                self.remarked.setdefault((remark.proposal, remark.text), []).append(remark.voter)
        (remark,) = remarks_in([effect])
        if voters := self.remarked.pop((remark.proposal, remark.text), None):
            yield f"{capitalized(remark.text.removesuffix('.'))}: {joined(list(dict.fromkeys(voters)))}."

    def _player_change(self, effect: Effect) -> Iterable[str]:
        _, handle, *keys = path_of(effect)
        if not keys:
            self.newcomers.add(handle)
            return [f"{handle} becomes a player."]
        if keys == ["active"]:
            return [f"{handle} {'is a player again' if value_of(effect) else 'leaves the game'}."]
        # What a newcomer had for an instant was only the field's default.
        is_first = handle in self.newcomers and len(keys) == 1
        return field_change(effect, self.state, "player", handle, is_first)

    def _rule_change(self, effect: Effect) -> Iterator[str]:
        if self.renumbering or path_of(effect)[0] == "_renumbered":
            self.renumbering.append(effect)
            if path_of(effect)[0] != "rules" or op_of(effect) == "del":
                return
        effects, self.renumbering = self.renumbering or [effect], []
        yield from map(rule_change_in_words, rule_changes_in(effects))


def _game_event(effect: Effect, state: State) -> Iterator[str]:
    """Yields the sentence for a win, a deadline, a wait, a box, a round, a pause or a retired field."""
    path, is_removal = path_of(effect), op_of(effect) == "del"
    is_new = len(path) == 2 and not had_value(effect)
    if path[0] == "winners":
        yield f"{value_of(effect)} wins."
    elif path[0] == "_deadlines" and is_new:
        deadline: Deadline = value_of(effect)
        if deadline["event"] == OPENS:
            yield f"Voting opens by {readable(deadline['at'])}."
        elif deadline["event"] not in (CLOSES, LAPSES):
            yield f"The deadline “{deadline_words(deadline, state)}” is set for {readable(deadline['at'])}."
    elif path[0] == "_expected" and is_new:
        expected: Expectation = value_of(effect)
        by = f", by {readable(expected['by'])}" if expected["by"] else ""
        yield f"{expectation_words(expected, state, with_title=False)}{by}."
    elif path[0] == "_boxes" and len(path) == 2 and not is_removal:
        box: Box = value_of(effect)
        if slug := proposal_of(box):
            yield f"Votes on proposal {state['proposals'][slug]['number']} are sealed until the close."
        else:
            yield f"The {joined(box['sealed'])} of each “{box['move']}” must now be sealed."
    elif path[0] == "_rounds" and len(path) == 2:
        finished: Round = value_of(effect)
        winners = f", won by {joined(finished['winners'])}" if finished["winners"] else ""
        yield f"The round “{finished['title']}” ends{winners}."
    elif path == ["_about", "paused_until"] and not is_removal:
        until, is_sooner = value_of(effect), value_of(effect) < (old_value_of(effect) or "")
        yield f"{'The pause now ends at' if is_sooner else 'The game is paused until'} {readable(until)}."
    elif path[0] == "_fields" and len(path) == 3 and is_removal and not old_value_of(effect).get("hidden"):
        yield f"The field “{old_value_of(effect)['label']}” is retired."


def _act_change(effect: Effect, state: State, is_new: bool) -> Iterator[str]:
    """Yields the rule that a new act cites, and the terms of an act that begins to wait."""
    _, number, *keys = path_of(effect)
    if not keys and (rule := value_of(effect)["rule"]) is not None:
        yield f"It cites Rule {rule}."
    elif keys == ["waits_for"] and value_of(effect) and not old_value_of(effect) and number in state["_acts"]:
        which = f"Act {number}" if is_new else f"It would take back act {number}, which"
        yield from (f"{which} {words}." for words in act_in_words(state["_acts"][number]))


def rule_change_in_words(change: RuleChange) -> str:
    """Returns one sentence for an enactment, an amendment or a repeal."""
    before, after = change.before, change.after
    recipe = after and after.get("_house_rule")
    is_new_recipe = recipe and not (before and before.get("_house_rule") == recipe)
    how = f" as a house rule (recipe {recipe})" if is_new_recipe else ""
    number = change.number if change.old_number is None else change.old_number
    called = name_of_version(before or after, number)
    if before is None or after is None:
        rule = before or after
        assert rule is not None
        return f"Rule {called}, “{rule['title']}”, is {'enacted' if after else 'repealed'}{how}."
    old, new = fields_of(before), fields_of(after)
    parts = [
        f"{name} {value_in_words(before['settings'].get(name))} → {value_in_words(value)}"
        for name, value in after["settings"].items()
        if repr(before["settings"].get(name)) != repr(value)
    ]
    for name in (name for name in new if name not in UNSAID_PARTS and old.get(name) != new[name]):
        if name in LONG_PARTS:
            parts.append(f"new {LONG_PARTS[name]}")
        else:
            parts.append(f"{name} {value_in_words(old.get(name))} → {value_in_words(new[name])}")
    subject = f"Rule {called} is amended"
    if change.old_number is not None:
        subject += f", and becomes Rule {change.number}"
    return clipped(f"{subject}{how}: {'; '.join(parts) or 'it stays as it was'}.", MAX_LINE)


def _proposal_change(effect: Effect, state: State, is_counted: bool) -> Iterator[str]:
    _, slug, name, *keys = path_of(effect)
    value, was = value_of(effect), old_value_of(effect)
    number = state["proposals"][slug]["number"] if slug in state["proposals"] else slug
    if name == "votes" and keys and value == SEALED_VOTE:
        yield f"{keys[0]}'s vote on proposal {number} is sealed."
    elif name == "votes" and keys and was == SEALED_VOTE:
        yield f"{keys[0]}'s sealed vote on proposal {number} is {value or 'discarded'}."
    elif name == "votes" and keys:
        before = f" (was {was})" if was and value else ""
        yield f"{keys[0]}'s vote on proposal {number} is {value or 'withdrawn'}{before}."
    elif name == "ballots" and keys:
        fate = f"counts as {value}" if value else "does not count"
        yield f"{keys[0]}'s {was} {fate}." if was else f"{keys[0]} is counted as {value}."
    elif name == "status":
        is_called_off = value == "rejected" and was != "adopted" and not is_counted
        yield f"Proposal {number} is {'called off' if is_called_off else value}."
    elif name == "tally":
        yield f"The count: {', '.join(f'{shown(total)} {side}' for side, total in value.items()) or 'none'}."
    elif name == "closes" and value:
        yield f"Voting{f' on proposal {number} now' if was else ''} closes at {readable(value)}."
    elif name == "applied" and value is False:
        yield "Its changes are not applied."
    elif name == "reason" and value:
        yield value
    elif name == "title":
        yield f"Proposal {number} is now called “{value}”."
    elif name == "changes":
        yield f"Proposal {number} has new changes."
    elif name not in ENGINE_NAMES["proposal"] and not name.startswith("_"):
        yield from field_change(effect, state, "proposal", f"Proposal {number}")
