"""The grammar of one step of an amendment, such as `replacing "five" with "six"`."""

from dataclasses import replace

from nomic_ledger.instructions.cursor import Cursor, NoMatch
from nomic_ledger.instructions.model import (
    AmendmentStep,
    Insert,
    MarkedText,
    Part,
    Renumber,
    Replace,
    RuleName,
    RulePlace,
    SetValue,
    Side,
    Unit,
)
from nomic_ledger.instructions.phrases import (
    CAPITALISED_TITLE,
    COUNTS,
    INCLUDING,
    POSITION,
    UNITS,
    any_rule_name,
    everywhere,
    place,
    position_of,
    rule_name,
    take_position,
    unit_name,
    within,
)
from nomic_ledger.instructions.vocabulary import (
    CONDITION,
    DELETE,
    INSERT,
    PASSAGE,
    REPLACE,
    RETITLE,
    SUBSTITUTE,
)

WHOLLY = r"in full|in whole|in (?:its )?entirety|entirely|instead|as follows"
IN_FULL = rf"(?:,? ?(?:{WHOLLY}|\((?:{WHOLLY})\)),?){{0,2}}"
SO_IT_READS = r"(?:so|such)(?: that)? (?:it|its text)(?: now)? (?:reads|says)|(?:by )?making it read"
TO_READ = (
    rf"{IN_FULL} ?(?:to(?: instead)? (?:read|say)|to have(?= the following text)|{SO_IT_READS}){IN_FULL}"
)
READING = r"(?:(?:that|which) (?:reads|says|states)|reading|saying|to read|stating)(?: as follows)?"
SIDE_OF_VERB: dict[str, Side] = {"prepend": "start", "append": "end", "add": "end"}
SIGNS = {"comma": ",", "semicolon": ";", "colon": ":", "period": ".", "full stop": "."}
VALUE = r"([+-]?[0-9]{1,18}(?:\.[0-9]{1,18})?|\w{1,40})"


def step(cursor: Cursor) -> AmendmentStep:
    for read in (_retitling, _setting, _replacement, _substitution, _deletion, _insertion, _renumbering):
        if found := cursor.attempt(read):
            return found
    raise NoMatch


def new_text(cursor: Cursor) -> MarkedText:
    """Reads words such as `the following paragraph: "..."`."""
    cursor.attempt(_kind_of_text)
    cursor.take(rf",? ?{READING}")
    return cursor.passage()


def new_title(cursor: Cursor) -> str:
    return cursor.passage().text.rstrip(".,")


def _kind_of_text(cursor: Cursor) -> tuple[Unit | None]:
    """Reads words such as `a new paragraph`, or only `the following`."""
    start = cursor.at
    cursor.take(r":? ?(?:the following|this|these|another|an?|the(?! (?:end|start|beginning)\b))")
    cursor.take(rf"(?:{'|'.join(COUNTS)})")
    cursor.take("new|additional|further")
    cursor.take("top-level")
    unit = cursor.attempt(unit_name)
    if not unit and not cursor.since(start).lower().endswith(("following", "this")):
        raise NoMatch
    cursor.take(INCLUDING)
    return (unit,)


def _retitling(cursor: Cursor) -> AmendmentStep:
    if cursor.take(RETITLE):
        is_named = not cursor.take(rf"it|(?:the|that) rule(?= to| as)|(?=to\b|{PASSAGE}(?! ?(?:to|as|\()))")
    else:
        cursor.need(rf"(?:{REPLACE}|set(?:ting)?) (?:the|its) (?:title|name)")
        is_named = bool(cursor.take("of")) and not cursor.take("(?:the|that) rule(?= to)")
    name = any_rule_name(cursor) if is_named else None
    if name and cursor.take("from"):
        name = replace(name, title=cursor.passage().text)
    if cursor.take(r",? ?(?:to(?: be| read)?|as|with)") and (bare := cursor.take(CAPITALISED_TITLE)):
        return SetValue(RulePlace(rule=name), "title", bare[1])
    if name and name.number and cursor.outline.text[cursor.at - 1] == PASSAGE:  # Retitle Rule 5 "Urn"
        return SetValue(RulePlace(rule=RuleName(name.number)), "title", name.title.rstrip(".,"))
    return SetValue(RulePlace(rule=name), "title", new_title(cursor))


def _setting(cursor: Cursor) -> AmendmentStep:
    """Reads words such as `set the quorum of Rule 3 to 4`."""
    verb = (
        r"(?:set(?:ting)?|chang(?:e|ing)|(?:in|de)creas(?:e|ing)|rais(?:e|ing)|lower(?:ing)?|reduc(?:e|ing))"
    )
    cursor.need(rf"{verb} (?:the|its)(?! (?:text|word|number|phrase)\b)")
    name = cursor.need(r"(\w{1,40}(?: \w{1,40})??)(?= (?:of|in|to)\b)")[1]
    target = RulePlace(rule=rule_name(cursor)) if cursor.take("of|in") else RulePlace()
    cursor.need(r",? ?to")
    return SetValue(target, name, cursor.need(VALUE)[1])


def _replacement(cursor: Cursor) -> AmendmentStep:
    verb = cursor.need(REPLACE)[0].strip().lower()
    if verb.startswith(("rewrit", "reword")) and (whole := cursor.attempt(_rewritten_place)):
        return Replace(whole, new_text(cursor))
    return replaced_place(cursor)


def _rewritten_place(cursor: Cursor) -> RulePlace:
    old = place(cursor)
    cursor.need(rf"{IN_FULL} ?(?:as)?(?=:? ?{PASSAGE})")
    return old


def replaced_place(cursor: Cursor) -> Replace:
    """Reads what follows the verb of a replacement: `"five" with "six"`."""
    old = place(cursor)
    cursor.need(rf"[.,]? ?(?:{TO_READ}|{IN_FULL} ?(?:with|to(?: be)?|by|into))")
    new = MarkedText("") if cursor.take("nothing") else new_text(cursor)
    return Replace(_narrowed(cursor, old), new)


def _substitution(cursor: Cursor) -> AmendmentStep:
    cursor.need(SUBSTITUTE)
    new = new_text(cursor)
    cursor.need("for")
    return Replace(_narrowed(cursor, place(cursor)), new)


def _deletion(cursor: Cursor) -> AmendmentStep:
    cursor.need(DELETE)
    old = _narrowed(cursor, place(cursor))
    in_its_place = rf"insert(?:ing)?(?= ?{PASSAGE}(?! ?(?:before|after|at|to|as)\b))"
    if cursor.take(rf",? ?and (?:by )?(?:{in_its_place}|replac(?:e|ing) (?:it|them) with)"):
        new = new_text(cursor)
        cursor.take(r"in its place|instead")
        return Replace(old, new)
    return Replace(old, MarkedText(""))


def _renumbering(cursor: Cursor) -> AmendmentStep:
    which = r"(?:each of |all )?(?:the )?(?:subsequent |following |remaining |later |other )?(?:top-level )?"
    cursor.need(rf"renumber(?:ing)? {which}(?:rest|{UNITS['item']}|list)(?: accordingly| as needed)?")
    cursor.take(rf"[;,] that is,(?:(?!\b{CONDITION}\b)[^.{PASSAGE}]){{1,200}}")
    return Renumber()


def _narrowed(cursor: Cursor, old: RulePlace) -> RulePlace:
    """Narrows a place by what the end of the sentence adds, as in `in the second paragraph`."""
    is_every = everywhere(cursor)
    old = within(cursor, old)
    if old.parts and (is_every or everywhere(cursor)):
        return replace(old, parts=(replace(old.parts[0], is_every=True), *old.parts[1:]))
    return old


def _insertion(cursor: Cursor) -> AmendmentStep:
    """Reads an insertion, whose text, kind and place may come in any order."""
    first = cursor.attempt(_where) if cursor.sees("after|before|at|to") else None
    verb = cursor.need(rf",? ?({INSERT})")[1].lower()
    side = SIDE_OF_VERB.get(verb.removesuffix("ing"))
    new: MarkedText | None = None
    unit: Unit | None = None
    side, target = (first[0] or side, first[1]) if first else (side, RulePlace())
    for _ in range(6):
        if where := cursor.attempt(_where):
            side = where[0] or side
            target = _combined(target, where[1])
        elif role := cursor.attempt(_role):
            unit, side = role[0], role[1] or side
            target = _combined(target, role[2])
        elif new is None and cursor.take("a paragraph break"):
            new, unit = MarkedText(""), "paragraph"
        elif new is None and (sign := cursor.take(rf"an? ({'|'.join(SIGNS)})")):
            new, unit = MarkedText(SIGNS[" ".join(sign[1].lower().split())]), "words"
        elif new is None and (kind := cursor.attempt(_described_text)):
            unit = unit or kind[0]
        elif new is None and cursor.take(rf",? ?(?:{READING})?(?=:? ?{PASSAGE})"):
            new = cursor.passage()
    if new is None or side is None:
        raise NoMatch
    return Insert(target, side, new, unit)


def _described_text(cursor: Cursor) -> tuple[Unit | None]:
    cursor.take(",")
    return _kind_of_text(cursor)


def _combined(first: RulePlace, second: RulePlace) -> RulePlace:
    """Joins two halves of a place, as in `to Rule 3, after the second paragraph`."""
    if (first.parts and second.parts) or (first.rule and second.rule):
        raise NoMatch
    return RulePlace(first.parts or second.parts, first.rule or second.rule)


def _where(cursor: Cursor) -> tuple[Side | None, RulePlace]:
    cursor.take(r",? ?(?:immediately|directly|just|right)?")
    if edge := cursor.take(r"(?:at|to|onto) (?:the|its)(?: very)? (?:(end|bottom)|start|beginning|top)"):
        return "end" if edge[1] else "start", _place_before_text(cursor) if cursor.take("of") else RulePlace()
    if cursor.take("before|prior to|preceding|above"):
        return "before", _place_before_text(cursor)
    if cursor.take("after|following|below"):
        return "after", _place_before_text(cursor)
    if pair := cursor.take(rf"between the {POSITION} and (?:the )?{POSITION}"):
        first, second = position_of(pair.groups()[:4]), position_of(pair.groups()[4:])
        if second != first + 1:
            raise NoMatch
        return "after", within(cursor, RulePlace((Part(unit_name(cursor), first),)))
    cursor.need("to|onto|into|in")
    return None, _place_before_text(cursor)


def _place_before_text(cursor: Cursor) -> RulePlace:
    """Reads a place that the new text follows. In `to the rule: "..."`, the passage is no title."""
    if cursor.take(r"(?:the|that|this) rule(?=:)"):
        return RulePlace()
    return place(cursor)


def _role(cursor: Cursor) -> tuple[Unit, Side | None, RulePlace]:
    """Reads words such as `as a new paragraph`, or `as the second sentence of Rule 3`."""
    cursor.need(r",? ?as(?: an?| the| its)?(?: new| separate| own)?")
    position = take_position(cursor)
    unit = unit_name(cursor)
    outer = within(cursor, RulePlace())
    if position is None:
        return unit, None, outer
    if position in (0, -1):
        parts = outer.parts or ((Part("list"),) if unit == "item" else ())
        return unit, "end" if position else "start", RulePlace(parts, outer.rule)
    neighbour = Part(unit, position - 1 if position > 0 else position + 1)
    return unit, "after" if position > 0 else "before", RulePlace((neighbour, *outer.parts), outer.rule)
