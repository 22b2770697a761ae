"""The grammar of names: how an instruction names a rule, and a place in one."""

from collections.abc import Callable
from dataclasses import replace

from nomic_ledger.game.state.limits import MAX_CHANGES
from nomic_ledger.instructions.cursor import Cursor, NoMatch
from nomic_ledger.instructions.model import Part, RuleName, RulePlace, Test, Unit
from nomic_ledger.instructions.vocabulary import BULLET, EDIT, NUMBER, PASSAGE

MAX_PARTS = 4

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINAL = rf"(?:{'|'.join(ORDINALS)}|[1-9][0-9]?(?:st|nd|rd|th))"
POSITION = (
    rf"(?:({ORDINAL})(?:[-\s]to|[-\s]from)?[-\s]last|({ORDINAL})|(last|final|trailing|closing)"
    r"|(penultimate|next[-\s]to[-\s]last)|opening|leading|initial)"
)
# The commonest misspellings are allowed.
UNITS: dict[Unit, str] = {
    "paragraph": r"par[agr]{2,5}phs?",
    "sentence": r"sent[ae]n[cs]es?",
    "item": r"(?:(?:list|bullet|bulleted|numbered) )?(?:items?|entry|entries|points?)|(?:list )?bullets?",
    "line": r"lines?",
    "list": r"(?:(?:bulleted|numbered) )?list(?: of \w+)?",
    "words": r"text|words?|wording|phrase|string|passage|clause|number|term|contents?",
}
THAT = r"(?:(?:that|which) )?(?:currently )?"
TESTS: dict[Test, str] = {
    "begins": rf"{THAT}(?:begins|beginning|starts|starting)(?: with)?",
    "ends": rf"{THAT}(?:ends|ending)(?: with| in)?",
    "contains": rf"{THAT}(?:contains|containing|includes|including|mentions|mentioning)",
    "is": rf"{THAT}(?:reads|reading|says|saying)(?: as follows)?",
}
TITLED = r"(?:(?:currently )?(?:entitled|titled|called|named)|with (?:the )?(?:title|name)(?: of)?)"
RULE_WORD = r"(?:the )?(?:rule ?(?:no\.|number|with id)?|r(?=[0-9])) ?#?"
# A title with no quotes runs up to the next word of the instruction.
BARE_TITLE = (
    rf"((?!(?:by|to|so|as|with|and|in|is|the following)\b)\w[^\n{PASSAGE}.,:;()]{{0,100}}?)"
    r"(?= (?:by|to read|to say|to be|so|as follows|with|reading)\b| ?(?:[.,:;(\n]|\Z))"
)
CAPITALISED_TITLE = rf"(?=(?-i:[A-Z])){BARE_TITLE}"
INCLUDING = r"\(including [^()]{1,40}\)"


def rule_name(cursor: Cursor) -> RuleName:
    """Reads a rule's name: `Rule 3 (Voting)`, `R3`, `the rule "Voting"` or `the Voting rule`."""
    if found := cursor.take(rf"{RULE_WORD}({NUMBER}|(?-i:[A-Z]{{1,6}})(?! ?(?-i:[A-Za-z]*[A-Z])))"):
        cursor.take("/[0-9]{1,4}")  # how often it has been amended
        return RuleName(found[1], cursor.attempt(_title_after_number) or "")
    article = r"the (?:(?!same|entire|whole|following)[a-z]+ )??"
    if cursor.take(rf"(?:{article})?rule,?(?: {TITLED})?(?=:? ?{PASSAGE})"):
        return _with_number(cursor, cursor.passage().text)
    if cursor.take(rf"(?:the )?(?={PASSAGE} (?:rule\b|\({RULE_WORD}))"):
        title = cursor.passage().text
        cursor.take("rule")
        return _with_number(cursor, title)
    found = cursor.take(rf"(?:the )?rule(?: {TITLED})? {CAPITALISED_TITLE}") or cursor.need(
        r"the ((?-i:[A-Z])[\w'&-]*(?: [\w'&-]+){0,5}?) rule"
    )
    return _with_number(cursor, found[1])


def any_rule_name(cursor: Cursor) -> RuleName:
    """Reads a rule's name after a verb that is used only of rules, where a number or a title is enough."""
    if name := cursor.attempt(rule_name):
        return name
    if found := cursor.take(rf"#?({NUMBER})"):
        return RuleName(found[1], cursor.attempt(_title_after_number) or "")
    if cursor.sees(PASSAGE):
        return _with_number(cursor, cursor.passage().text)
    return _with_number(cursor, cursor.need(CAPITALISED_TITLE)[1])


def rule_list(cursor: Cursor, read_first: Callable[[Cursor], RuleName] = any_rule_name) -> list[RuleName]:
    rules = [read_first(cursor)]
    while len(rules) <= MAX_CHANGES and (name := cursor.attempt(_next_rule)):
        rules.append(name)
    return rules


def _next_rule(cursor: Cursor) -> RuleName:
    is_on_new_line = cursor.is_at_line_end()
    if not cursor.take(rf"[,;]? ?(?:and|&)(?: then)?|[,;]? ?{BULLET}|[,;]") and not is_on_new_line:
        raise NoMatch
    if not cursor.sees(rf"(?:the )?rule|r?#?{NUMBER}|{PASSAGE}"):
        raise NoMatch
    name = any_rule_name(cursor)
    if is_on_new_line and not cursor.sees(r"[,;.]|and|\Z") and not cursor.is_at_line_end():
        raise NoMatch  # a new sentence that begins with a rule's name
    return name


def _with_number(cursor: Cursor, title: str) -> RuleName:
    number = cursor.take(rf"\((?:{RULE_WORD})?({NUMBER})\)")
    return RuleName(number[1] if number else "", title)


def _title_after_number(cursor: Cursor) -> str:
    if cursor.take(rf"\((?={PASSAGE}\))"):
        title = cursor.passage().text
        cursor.need(r"\)")
        return title
    if cursor.take(rf"[,:]?(?= ?{PASSAGE},? by\b)|,? ?(?:{TITLED} )?(?={PASSAGE})"):
        passage = cursor.passage()
        if passage.is_block and "\n" in passage.text:
            raise NoMatch
        return passage.text
    if bracketed := cursor.take(rf"\(((?:[^(){PASSAGE}]|\([^(){PASSAGE}]*+\)){{1,200}}+)\)"):
        return bracketed[1]
    if cursor.is_at_line_end():
        raise NoMatch
    cursor.need(rf"(?:[,\u2013\u2014-] )?(?!{RULE_WORD}|{EDIT}\b)(?=(?-i:[A-Z]))")
    return cursor.need(BARE_TITLE)[1]


def place(cursor: Cursor) -> RulePlace:
    """Reads words such as `"one" in the last sentence of the second paragraph of Rule 3`."""
    return cursor.attempt(_text_quoted_last) or within(cursor, _one_place(cursor))


def _text_quoted_last(cursor: Cursor) -> RulePlace:
    """Reads words such as `this text in the second paragraph: "one"`."""
    cursor.need(r"(?:this|the following)(?: text| words| sentence| paragraph| line)?(?= (?:in|from|of|at)\b)")
    outer = within(cursor, RulePlace())
    cursor.need("(?=:)")
    return RulePlace((Part("words", words=cursor.passage().text), *outer.parts), outer.rule)


def within(cursor: Cursor, inner: RulePlace) -> RulePlace:
    """Narrows a place by any phrases that say where it lies."""
    while inner.rule is None and len(inner.parts) < MAX_PARTS and (outer := cursor.attempt(_outer_place)):
        inner = RulePlace(inner.parts + outer.parts, outer.rule)
    return inner


def _outer_place(cursor: Cursor) -> RulePlace:
    if edge := cursor.take(r",? ?(?:at|from) the (?:(end)|start|beginning)(?: of)?"):
        # Words at the end of something are its last such words.
        outer = cursor.attempt(_one_place) or RulePlace()
        return RulePlace((Part("rule", -1 if edge[1] else 0), *outer.parts), outer.rule)
    cursor.need(r",? ?(?:of|in|from|within)")
    if cursor.take("the definition of"):
        return RulePlace((Part("paragraph", test="contains", words=cursor.passage().text),))
    return _one_place(cursor)


def _one_place(cursor: Cursor) -> RulePlace:
    if name := cursor.attempt(rule_name):
        return RulePlace(rule=name)
    whole = (
        r"(?:the entirety of |all of )?(?:the|its)(?: entire| whole| full| current)? (?:text|body|contents?)"
    )
    if cursor.take(rf"{whole}(?= (?:of|with|to|in full|in its)\b)"):
        return RulePlace()
    if cursor.take(r"(?:the|that|this|said|the same)(?: entire| whole)? rule|it"):
        return RulePlace()
    return RulePlace((_part(cursor),))


def _part(cursor: Cursor) -> Part:
    instances = r"(?:instances?|occurr?ences?|uses?|appearances?|mentions?) of"
    if cursor.take(rf"(?:each|every|all|both)(?: {instances})?"):
        return replace(_plain_part(cursor), is_every=True)
    if found := cursor.take(rf"(?:the|its) {POSITION} {instances}"):
        return replace(_plain_part(cursor), position=position_of(found.groups()))
    cursor.take(rf"(?:the|its)(?: only| sole)? {instances}")
    part = _plain_part(cursor)
    return replace(part, is_every=True) if everywhere(cursor) else part


def everywhere(cursor: Cursor) -> bool:
    """Passes words such as `wherever it appears`, and returns whether they were there."""
    appears = r"(?:it|they) (?:appears?|occurs?)"
    return bool(
        cursor.take(rf",? ?(?:(?:wherever|everywhere|each (?:time|place)) {appears}|everywhere|throughout)")
    )


def _plain_part(cursor: Cursor) -> Part:
    cursor.take(r"(?:the|its|this|these)(?: \(new\)| new| current| existing| sole| only| entire| whole)?")
    is_following = cursor.take("following")
    position = take_position(cursor)
    count = cursor.attempt(_count, position) or 1
    unit = cursor.attempt(unit_name) or ("paragraph" if not is_following and cursor.take("one") else None)
    part = Part(unit or "words", position, count)
    can_be_numbered = unit in ("item", "paragraph", "sentence", "line") and position is None
    numbered = r"(?:numbered |number |labell?ed )?(?:\((\w{1,3})\)|#?([0-9]{1,3})\)?)"
    if can_be_numbered and (number := cursor.take(numbered)):
        if unit == "item" or number[1]:
            return Part("item", test="numbered", words=number[1] or number[2])
        return replace(part, position=max(int(number[2]), 1) - 1)
    cursor.take(INCLUDING)
    for test, words in TESTS.items():
        is_placed = test == "is" and position is not None
        if is_placed and cursor.sees(rf",? ?{words}:? ?{PASSAGE}(?![.,]? ?(?:with|to)\b)"):
            break  # as in `add a paragraph after the first paragraph, reading "..."`
        if unit and cursor.take(rf",? ?{words}(?: with)?(?: the (?:{UNITS['words']}))?(?=:? ?{PASSAGE})"):
            return replace(part, test=test, words=cursor.passage().text)
    if cursor.sees(rf":? ?{PASSAGE}") and (part.unit == "words" or (position is None and unit != "list")):
        return replace(part, words=cursor.passage().text)
    if part.unit == "words":
        raise NoMatch
    return part


def _count(cursor: Cursor, position: int | None) -> int:
    """Returns how many are meant by `the last three`, or by `the second and third`."""
    if position in (0, -1) and (count := cursor.take("|".join(COUNTS))):
        return COUNTS.index(count[0].strip().lower()) + 1
    if position is None or position_of(cursor.need(f"and {POSITION}").groups()) != position + 1:
        raise NoMatch
    return 2


def unit_name(cursor: Cursor) -> Unit:
    for unit, words in UNITS.items():
        if cursor.take(words):
            return unit
    raise NoMatch


def take_position(cursor: Cursor) -> int | None:
    found = cursor.take(POSITION)
    return position_of(found.groups()) if found else None


def position_of(groups: tuple[str | None, ...]) -> int:
    """Returns the index that a match of POSITION stands for."""
    from_last, from_first, last, penultimate = groups[:4]
    if ordinal := (from_last or from_first or "").lower():
        index = ORDINALS.index(ordinal) if ordinal in ORDINALS else int(ordinal[:-2]) - 1
        return -1 - index if from_last else index
    return -1 if last else -2 if penultimate else 0
