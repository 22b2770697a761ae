"""The difference between two versions of a rule, found in a time that is in step with their length."""

from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher
from typing import Literal, NamedTuple

from nomic_ledger.game.explain.phrases import capitalized, name_in_words
from nomic_ledger.game.model.state import HandKept, RuleVersion, StoredKind, fields_of
from nomic_ledger.game.state.kinds import Kind
from nomic_ledger.game.state.values import shown

OWN_PARTS = ("title", "amendment", "text", "settings", "code", "readings", "keeps")
COMPARISONS_EACH = 40  # for each item
MIN_COMPARISONS = 20_000
MAX_COMPARISONS = 500_000


class BoundedMatcher(SequenceMatcher[str]):
    """difflib can take cubic time. A stretch that this cannot afford counts as all different."""

    b2j: dict[str, list[int]]  # difflib's own: where each item is in the second sequence

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        super().__init__(None, old, new, autojunk=len(new) > 500)
        self.old = old
        self.comparisons = min(MIN_COMPARISONS + COMPARISONS_EACH * (len(old) + len(new)), MAX_COMPARISONS)

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        if self.comparisons > 0:
            self.comparisons -= sum(1 + len(self.b2j.get(item, ())) for item in self.old[alo:ahi])
        return super().find_longest_match(alo, ahi, blo, bhi) if self.comparisons > 0 else Match(alo, blo, 0)


def common_runs(old: Sequence[str], new: Sequence[str], shortest: int = 1) -> list[Match]:
    """Returns the shared runs, in order. The first starts both sequences and the last ends them.

    Those two may be empty.
    """
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    tail = next((at for at in range(shorter - head) if old[~at] != new[~at]), shorter - head)
    old_end, new_end = len(old) - tail, len(new) - tail
    matches = BoundedMatcher(old[head:old_end], new[head:new_end]).get_matching_blocks()
    middle = [Match(head + a, head + b, size) for a, b, size in matches if size >= shortest]
    return [Match(0, 0, head), *middle, Match(old_end, new_end, tail)]


class RulePart(NamedTuple):
    """One part of a rule, in two versions. A part that a version lacks is None."""

    name: str  # as a proposal would name it
    style: Literal["value", "prose", "code"]
    old: str | None
    new: str | None

    @property
    def label(self) -> str:
        return capitalized(name_in_words(self.name))


def changed_parts(before: RuleVersion | None, after: RuleVersion | None) -> list[RulePart]:
    """Returns every part in which two versions of a rule differ."""
    old, new = (dict(_short_parts(rule)) if rule else {} for rule in (before, after))
    parts = [RulePart(key[1], "value", old.get(key), new.get(key)) for key in {**old, **new}]
    was, now = (fields_of(rule) if rule else {} for rule in (before, after))
    if was.get("text") == now.get("text"):  # a setting and the same value in plain words read alike
        parts.append(
            RulePart("text with its settings' names", "prose", was.get("_template"), now.get("_template"))
        )
    parts += [
        RulePart(name, "prose", was.get(name) or None, now.get(name) or None) for name in ("text", "readings")
    ]
    parts.append(RulePart("code", "code", was.get("code") or None, now.get("code") or None))
    return [part for part in parts if part.old != part.new and (part.old or part.new)]


def _short_parts(rule: RuleVersion) -> Iterator[tuple[tuple[str, str], str]]:
    """Yields the parts that are one value, by sort and name, since a setting and a field may share a name."""
    yield ("title", "title"), rule["title"]
    for name, value in fields_of(rule).items():
        if name not in OWN_PARTS and not name.startswith("_"):
            yield ("field", name), shown(value)
    for name, value in rule["settings"].items():
        yield ("setting", name), shown(value)
    for name, kind in rule["_kinds"].items():
        yield ("range", f"{name} may be"), _kind_in_words(kind)
    for name, kept in rule["keeps"].items():
        yield ("kept", f"{name}, kept by hand"), _kept_in_words(kept)


def _kind_in_words(stored: StoredKind) -> str:
    choices = stored.get("choices")  # every one of them, where a message would name only the first few
    words = f"one of {', '.join(choices)}" if choices else str(Kind.from_json(stored))
    return f"{words} ({stored['help']})" if stored.get("help") else words


def _kept_in_words(kept: HandKept) -> str:
    first = shown(Kind.from_json(kept["kind"]).initial)
    words = [f"for the {kept['owner']}: {_kind_in_words(kept['kind'])}", f"at first {first}"]
    if "label" in kept:
        words.append(f"shown as “{kept['label']}”")
    if kept.get("score"):
        words.append("the score")
    if "recorded_by" in kept:
        words.append(f"recorded by the {kept['recorded_by']}")
    return ", ".join(words)


def rule_diff(before: RuleVersion | None, after: RuleVersion | None) -> str:
    """Returns the lines that differ, marked as in a unified diff, each with a line of context."""
    parts = changed_parts(before, after)
    values = [
        f"{mark}{part.name}: {line}"
        for part in parts
        if part.style == "value"
        for mark, value in (("-", part.old), ("+", part.new))
        if value is not None
        for line in value.split("\n")
    ]
    longer = [list(_line_diff(part.old, part.new)) for part in parts if part.style != "value"]
    return "\n\n".join("\n".join(lines) for lines in (values, *longer) if lines)


def _line_diff(before: str | None, after: str | None) -> Iterator[str]:
    old, new = (text.removesuffix("\n").split("\n") if text else [] for text in (before, after))
    if old == new:
        yield " (Only the line break at its end changes.)"
        return
    runs = common_runs(old, new)
    at_old = at_new = 0
    for place, (a, b, size) in enumerate(runs):
        yield from (f"-{line}" for line in old[at_old:a])
        yield from (f"+{line}" for line in new[at_new:b])
        same = [f" {line}" for line in new[b : b + size]]
        context = same[:1] if place else [], same[-1:] if place < len(runs) - 1 else []
        yield from same if size <= sum(map(len, context)) + 1 else [*context[0], "…", *context[1]]
        at_old, at_new = a + size, b + size
