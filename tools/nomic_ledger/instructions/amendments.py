"""The grammar of an instruction that amends a rule: its rule, and its steps."""

from dataclasses import replace

from nomic_ledger.game.state.limits import MAX_PASSAGES
from nomic_ledger.instructions.cursor import Cursor, NoMatch
from nomic_ledger.instructions.model import (
    Amend,
    AmendmentStep,
    Insert,
    MarkedText,
    NotRead,
    Replace,
    RuleName,
    RulePlace,
    SetValue,
)
from nomic_ledger.instructions.outline import outline_of
from nomic_ledger.instructions.phrases import TITLED, any_rule_name, place, rule_list, rule_name
from nomic_ledger.instructions.steps import IN_FULL, TO_READ, new_text, new_title, replaced_place, step
from nomic_ledger.instructions.vocabulary import (
    BULLET,
    EDIT,
    IN_ORDER,
    INSTRUCTION,
    IS,
    PASSAGE,
    REPLACE,
    SEQUENCE,
    pattern,
)

SAME_RULE = r"(?:that|this|said|the same) rule"
# Words between an amendment's rule and its steps, or between two steps.
MANNER = (
    r"\(?as (?:a single|one) (?:amendment|change)\)?"
    rf"|(?:so as )?to(?= {EDIT})"
    r"|(?:doing|making|applying) the following(?: changes| steps)?"
    r"|in the following ways?|as follows|in (?:this )?order|performing the single (?:revision|amendment) of"
    r"|\((?:in order|failing as a whole|using the following steps)[^()]{0,100}\)"
    rf"|amend (?:it|{SAME_RULE})(?=(?: further)?,? by\b)"
)
LINK = rf"(?:[,:;.]|{BULLET}|(?:by|{SEQUENCE}|{MANNER})(?!\w))"
LINKS = rf"(?:{LINK} ?){{0,12}}"


def amendment(cursor: Cursor) -> Amend:
    """Reads an amendment that names its rule first, and then its steps."""
    if listed := cursor.attempt(_amendment_of_listed_rules):
        return listed
    others: list[RuleName] = []
    if cursor.take(r"(?:amend|in)(?: each of| both)? rules"):
        first, *others = rule_list(cursor)
        scope = RulePlace(rule=first)
    elif cursor.take(r"in|to|within|from|am+end"):
        scope = cursor.attempt(_named_place) or RulePlace(rule=any_rule_name(cursor))
    elif cursor.take(REPLACE):
        scope = cursor.attempt(_named_place) or RulePlace(rule=rule_name(cursor))
    else:
        scope = _named_place(cursor)
        if passive := cursor.attempt(_passive_step, scope):
            return _with_more_steps(cursor, scope, [passive])
        cursor.need(rf"{IS} (?:amended|changed|modified)|(?=:)")
    start = cursor.at
    steps = cursor.attempt(_steps_set_apart, scope)
    found = _with_more_steps(cursor, scope, steps or [_step_within(cursor, scope)])
    is_listed = pattern(rf" ?(?:{LINK} ?){{0,12}}?{BULLET}").match(cursor.outline.text, start)
    if is_listed and cursor.sees(rf"[.,;]? ?(?:and )?{BULLET}(?! ?{INSTRUCTION})"):
        raise NoMatch  # the list goes on, with a step that cannot be read
    return Amend(found.rules + others, found.steps)


def _amendment_of_listed_rules(cursor: Cursor) -> Amend:
    """Reads `Amend the following rules by ...:`, and then the rules."""
    cursor.need(rf"(?:amend|in) (?:each of )?the following rules(?:{IN_ORDER})?")
    unnamed = RulePlace(rule=RuleName())
    steps = _with_more_steps(cursor, unnamed, [_step_within(cursor, unnamed)]).steps
    cursor.need(rf":(?: ?{BULLET})?")
    return Amend(rule_list(cursor), steps)


def lone_step(cursor: Cursor) -> Amend:
    """Reads an amendment that names its rule within its first step."""
    if cursor.sees(r"\w+ing"):  # "Deleting the last line of Rule 3" is a heading, or talk
        raise NoMatch
    first = step(cursor)
    parts, name = first.place.parts, first.place.rule
    if name is None and parts and parts[-1].unit == "words" and (len(parts) > 1 or _adds_to(first)):
        parts, name = parts[:-1], RuleName(title=parts[-1].words or "")  # as in `... to "Lanterns"`
    if name is None:
        raise NoMatch
    return _with_more_steps(cursor, RulePlace(rule=name), [replace(first, place=RulePlace(parts, name))])


def _adds_to(found: AmendmentStep) -> bool:
    return isinstance(found, Insert) and found.side in ("start", "end")


def _named_place(cursor: Cursor) -> RulePlace:
    named = place(cursor)
    if named.rule is None:
        raise NoMatch
    return named


def _passive_step(cursor: Cursor, scope: RulePlace) -> AmendmentStep:
    if cursor.take(rf"{IS} (?:retitled|renamed)(?: to| as)?"):
        return SetValue(scope, "title", new_title(cursor))
    if scope.parts and cursor.take(rf"{IS} (?:deleted|removed|repealed|struck)"):
        return Replace(scope, MarkedText(""))
    cursor.need(rf"(?:{IS} (?:replaced|rewritten) (?:with|by|as)|(?:shall|will) (?:now )?read){IN_FULL}")
    return Replace(scope, new_text(cursor))


def _with_more_steps(cursor: Cursor, scope: RulePlace, steps: list[AmendmentStep]) -> Amend:
    while following := cursor.attempt(_further_step, scope, steps[-1]):
        steps.append(following)
        if len(steps) > MAX_PASSAGES:
            raise NotRead(f"An amendment has at most {MAX_PASSAGES} steps. Give the whole text instead.")
    if cursor.sees(r"[.,;]? ?(?:(?:and|then|also|by),? ){1,4}(?!\w*thing)\w+ing"):
        raise NoMatch  # a further step that cannot be read
    assert scope.rule is not None
    return Amend([scope.rule], steps)


def _further_step(cursor: Cursor, scope: RulePlace, last: AmendmentStep) -> AmendmentStep:
    start = cursor.at
    found = cursor.attempt(_step_with_same_verb, scope, last)
    found = found or _step_within(cursor, scope)
    words = cursor.since(start)
    is_new_sentence = pattern(rf"\.? ?(?:{BULLET} )?(?-i:[A-Z])(?!\w+ing\b|hen\b|lso\b|nd\b)").match(words)
    is_listed = pattern(rf"[.;]? ?{BULLET}").match(words) and not pattern(r"\brule\b").search(words)
    if is_new_sentence and not is_listed and not pattern(rf"{SAME_RULE}|^\W*amend it\b").search(words):
        raise NoMatch  # it does not say that it is about the same rule
    if not cursor.sees(rf"{LINKS}{EDIT}|[,;]|and") and not cursor.is_at_sentence_end():
        raise NoMatch
    return found


def _step_with_same_verb(cursor: Cursor, scope: RulePlace, last: AmendmentStep) -> AmendmentStep:
    """Reads the second step of `replacing "a" with "b", and "c" with "d"`, or of `deleting "a" and "b"`."""
    cursor.need(r",? ?and|,")
    if not isinstance(last, Replace) or not last.place.parts:
        raise NoMatch
    return _scoped(replaced_place(cursor) if last.new.text else Replace(place(cursor), last.new), scope)


def _step_within(cursor: Cursor, scope: RulePlace) -> AmendmentStep:
    cursor.take(LINKS)
    if cursor.take(rf"to be {TITLED}"):
        return SetValue(scope, "title", new_title(cursor))
    if cursor.take(TO_READ):
        return Replace(scope, new_text(cursor))
    if cursor.take(rf"in(?! ?{PASSAGE})"):
        inner = place(cursor)
        cursor.take("[,:]")
        return _scoped(_scoped(step(cursor), inner), scope)
    return _scoped(step(cursor), scope)


def _scoped(found: AmendmentStep, scope: RulePlace) -> AmendmentStep:
    """Places a step within the rule, or the part of one, that the amendment has named."""
    if found.place.rule not in (None, scope.rule):
        raise NoMatch
    return replace(found, place=RulePlace(found.place.parts + scope.parts, scope.rule))


def _steps_set_apart(cursor: Cursor, scope: RulePlace) -> list[AmendmentStep]:
    """Reads steps that are themselves indented, or in braces."""
    if not pattern(r"\bby\b|:").search(cursor.need(LINKS)[0]):
        raise NoMatch
    inner = Cursor(outline_of(cursor.passage().text, cursor.outline.room))
    cursor.outline.room = inner.outline.room
    if inner.outline.unclosed is not None or inner.outline.is_too_long:
        raise NoMatch
    steps = _with_more_steps(inner, scope, [_step_within(inner, scope)]).steps
    inner.need(r"[.;]? ?\Z")
    return steps
