"""The grammar of whole instructions: enacting, repealing and amending."""

from collections.abc import Callable
from dataclasses import replace

from nomic_ledger.game.state.limits import MAX_CHANGES, MAX_PASSAGES
from nomic_ledger.instructions.cursor import Cursor, NoMatch
from nomic_ledger.instructions.model import (
    Amend,
    Enact,
    Instruction,
    Place,
    Repeal,
    Replace,
    RuleName,
    SetValue,
    Step,
    Unclear,
)
from nomic_ledger.instructions.outline import outline_of
from nomic_ledger.instructions.phrases import BARE_TITLE, TITLED, any_rule_name, place, rule_name
from nomic_ledger.instructions.steps import IN_FULL, READING, TO_READ, VALUE, new_text, new_title, step
from nomic_ledger.instructions.vocabulary import (
    BULLET,
    CONDITION,
    DELETE,
    EDIT,
    ENACT,
    LEAD_IN,
    PASSAGE,
    REPLACE,
    pattern,
)

IS = r",? ?(?:is|are|shall be|be)(?: hereby)?"
# Words between an amendment's rule and its steps, or between two steps.
MANNER = (
    r"as (?:a single|one) (?:amendment|change)|(?:doing|making|applying) the following(?: changes| steps)?"
    r"|in the following ways?|as follows|in (?:this )?order|performing the single (?:revision|amendment) of"
    r"|\((?:in order|failing as a whole|using the following steps)[^()]{0,100}\)"
)
LINK = rf"(?:[,:;.]|{BULLET}|(?:by|and|then|also|next|finally|further|{MANNER})(?!\w))"
LINKS = rf"(?:{LINK} ?){{0,12}}"
REASON = rf",? (?:because|since)\b(?:(?!\b(?:{CONDITION}|{EDIT})\b)[^.{PASSAGE}]){{1,500}}(?=\.|\Z)"
NEXT_INSTRUCTION = rf"{LEAD_IN}(?:{EDIT}|{ENACT}|in)\b"


def instruction(cursor: Cursor) -> Instruction:
    """Read one instruction, up to the end of its last sentence."""
    cursor.take(LEAD_IN)
    start = cursor.at
    readers: tuple[Callable[[Cursor], Instruction], ...] = (_enactment, _repeal, _amendment, _lone_step)
    for read in readers:
        if (found := cursor.attempt(read)) and _take_end(cursor):
            return found
        cursor.at = start
    raise NoMatch


def _take_end(cursor: Cursor) -> bool:
    """Whether the sentence ends here. Any other words could qualify what went before."""
    text = cursor.outline.text
    if reason := pattern(REASON).match(text, cursor.at):
        cursor.at = reason.end()
    if cursor.take(rf"[.!]++(?=\s|\Z)|\Z|[,;]?(?= ?{NEXT_INSTRUCTION})"):
        return True
    last = cursor.outline.passages.get(cursor.at - 1)
    gap = r"\s+" if last and last.text.endswith((".", "!", "?")) else r"\s*\n"
    goes_on = rf"(?:{CONDITION}|only|but|except|when|once|until|with|and|or)\b"
    new_paragraph = rf"\n\n(?!(?=(?-i:[a-z]))(?:{goes_on}|(?:to|in|at|as|by|after|before|the|a)\b)|{PASSAGE})"
    new_sentence = rf"{gap}(?!{goes_on}|(?-i:[a-z])|[(\s{PASSAGE}])"
    return bool(pattern(f"{new_paragraph}|{new_sentence}").match(text, cursor.at))


def _enactment(cursor: Cursor) -> Enact:
    rule = Enact()
    if not cursor.take(rf"new rule(?=,? ?(?:{TITLED}|:|{PASSAGE}))"):
        verb = cursor.need(ENACT)[0].strip().lower()
        cursor.take(r"the following(?: as)?|this")
        cursor.take("an?|one|another")
        for _ in range(4):
            if value := cursor.take(r"([a-z]{1,40})(?:-| ?= ?| )([0-9]{1,9}(?:\.[0-9]{1,9})?),?"):
                rule.values[value[1]] = value[2]
            elif not cursor.take("new,?") and (flag := cursor.take(r"(?!rule)([a-z]{1,40})(?= rule\b)")):
                rule.values[flag[1]] = "yes"
        if not cursor.take("rule") and verb != "enact":
            raise NoMatch
    for _ in range(8):
        start = cursor.at
        if not cursor.attempt(lambda cursor: _detail(cursor, rule)):
            cursor.at = start
            break
    if not rule.text or "rule" in map(str.lower, rule.values):
        raise NoMatch
    return rule


def _detail(cursor: Cursor, rule: Enact) -> bool:
    """Read a new rule's title, its text, or one of its values."""
    if rule.text and cursor.sees(r"(?-i:[A-Z])"):
        raise NoMatch
    link = cursor.need(r",? ?(?:and )?(?:with |having )?")[0]
    content = (
        r"(?:(?:the|this) )?(?:following )?(?:full )?(?:text|contents?|body|wording)(?: of| as follows)?"
    )
    if not rule.title and cursor.take(rf"{TITLED}|(?:the )?(?:title|name)"):
        is_quoted = cursor.sees(rf":? ?{PASSAGE}")
        rule.title = new_title(cursor) if is_quoted else cursor.need(BARE_TITLE)[1]
    elif not rule.text and cursor.take(rf"{content}|{READING}{IN_FULL}|as follows|the following"):
        rule.text = cursor.passage().text
    elif (
        not rule.title
        and not rule.text
        and cursor.sees(rf":? ?{PASSAGE}(?=[,:]? ?(?:{PASSAGE}|with\b|and\b|{READING}|as\b))")
    ):
        rule.title = new_title(cursor)
    elif not rule.text and cursor.sees(rf"[:.]? ?{PASSAGE}"):
        is_introduced = cursor.take("[:.]") or rule.title
        passage = cursor.passage()
        if not (is_introduced or passage.is_block or passage.text.endswith(".")):
            raise NoMatch  # it may be a title, with the text left out
        rule.text = passage.text
    elif link.strip() == "," and not rule.title and (bare := cursor.take(rf"(?=(?-i:[A-Z])){BARE_TITLE}")):
        rule.title = bare[1]
    elif pattern("with|and|having|,").search(link):
        value = cursor.need(
            rf"(?:an? )?(?!{EDIT}|{ENACT}|then|{CONDITION})([a-z]{{1,40}})(?: of | ?= ?|-| ){VALUE}"
        )
        rule.values[value[1]] = value[2]
    else:
        raise NoMatch
    return True


def _repeal(cursor: Cursor) -> Repeal:
    if cursor.take("repeal"):
        cursor.take(r",? ?(?:\(in order\)|in order),?")
        listed = cursor.take(
            r"(?:each of )?(?:the following|these)(?: rules?)?[,\s]*(?:in (?:the )?order[^:.]{0,30})?:"
        )
        cursor.take(rf"rules|{BULLET}" if listed else "rules")
        rules = _rule_list(cursor, any_rule_name(cursor))
    elif cursor.take(DELETE):
        rules = _rule_list(cursor, any_rule_name(cursor) if cursor.take("rules") else rule_name(cursor))
    else:
        rules = _rule_list(cursor, any_rule_name(cursor) if cursor.take("rules") else rule_name(cursor))
        cursor.need(rf"{IS} repealed")
    cursor.take(r",? ?(?:in (?:that |this )?order|in its entirety|entirely)")
    return Repeal(rules)


def _rule_list(cursor: Cursor, first: RuleName) -> list[RuleName]:
    rules = [first]
    while len(rules) <= MAX_CHANGES and (name := cursor.attempt(_next_rule)):
        rules.append(name)
    return rules


def _next_rule(cursor: Cursor) -> RuleName:
    is_on_new_line = cursor.outline.text.startswith("\n", cursor.at)
    cursor.need(rf"[,;]? ?(?:and|&)(?: then)?|[,;]? ?{BULLET}|[,;]" + (r"|(?=r)" if is_on_new_line else ""))
    if cursor.sees(NEXT_INSTRUCTION) or not cursor.sees(rf"(?:the )?rule|r?#?-?[a-z]*[0-9]\w*|{PASSAGE}"):
        raise NoMatch
    name = any_rule_name(cursor)
    if (
        is_on_new_line
        and not cursor.sees(r"[,;.]|and|\Z")
        and not cursor.outline.text.startswith("\n", cursor.at)
    ):
        raise NoMatch  # a new sentence that begins with a rule's name
    return name


def _amendment(cursor: Cursor) -> Amend:
    """An amendment that names its rule first, and then its steps."""
    if cursor.take(r"in|to|within|from"):
        scope = cursor.attempt(_named_place) or Place(rule=any_rule_name(cursor))
    elif verb := cursor.take(REPLACE):
        is_of_rules = verb[0].strip().lower().startswith("am")
        scope = cursor.attempt(_named_place) or Place(
            rule=(any_rule_name if is_of_rules else rule_name)(cursor)
        )
    else:
        scope = _named_place(cursor)
        if cursor.take(
            rf"(?:{IS} (?:replaced|rewritten) (?:with|by|as)|(?:shall|will) (?:now )?read|now reads){IN_FULL}"
        ):
            return _with_more_steps(cursor, scope, [Replace(scope, new_text(cursor))])
        if cursor.take(rf"{IS} (?:retitled|renamed)(?: to| as)?"):
            return _with_more_steps(cursor, scope, [SetValue(scope, "title", new_title(cursor))])
        cursor.need(rf"{IS} (?:amended|changed|modified)")
    steps = cursor.attempt(lambda cursor: _steps_set_apart(cursor, scope))
    return _with_more_steps(cursor, scope, steps or [_step_within(cursor, scope)])


def _named_place(cursor: Cursor) -> Place:
    named = place(cursor)
    if named.rule is None:
        raise NoMatch
    return named


def _lone_step(cursor: Cursor) -> Amend:
    """An amendment that names its rule within its first step."""
    if cursor.sees(r"\w+ing"):  # "Removing Rule 3's last line would help" is talk
        raise NoMatch
    first = step(cursor)
    if first.place.rule is None:
        raise NoMatch
    return _with_more_steps(cursor, Place(rule=first.place.rule), [first])


def _with_more_steps(cursor: Cursor, scope: Place, steps: list[Step]) -> Amend:
    while following := cursor.attempt(lambda cursor: _further_step(cursor, scope, steps[-1])):
        steps.append(following)
        if len(steps) > MAX_PASSAGES:
            raise Unclear(
                f"An amendment has at most {MAX_PASSAGES} steps. Give the rule's whole text instead."
            )
    assert scope.rule is not None
    return Amend(scope.rule, steps)


def _further_step(cursor: Cursor, scope: Place, last: Step) -> Step:
    if (
        isinstance(last, Replace)
        and last.new.text
        and cursor.take(rf"(?:, and|,|and)(?= {PASSAGE} (?:with|to)\b)")
    ):
        old = place(cursor)  # `replacing "a" with "b", and "c" with "d"`
        cursor.need("with|to")
        return _scoped(Replace(old, new_text(cursor)), scope)
    if cursor.sees(rf"{LINKS}{REPLACE} (?:{PASSAGE}|[^{PASSAGE}]{{1,60}}),? (?:by \w+ing|to read in)\b"):
        raise NoMatch  # the next instruction, which names its rule by a title alone
    found = _step_within(cursor, scope, may_name_rule=False)
    start = cursor.at
    goes_on = cursor.sees(rf"{LINKS}{EDIT}|[,;]? ?and") or _take_end(cursor)
    cursor.at = start
    if not goes_on:
        raise NoMatch
    return found


def _step_within(cursor: Cursor, scope: Place, may_name_rule: bool = True) -> Step:
    cursor.take(LINKS)
    if cursor.take(rf"to be {TITLED}"):
        return SetValue(scope, "title", new_title(cursor))
    if cursor.take(TO_READ):
        return Replace(scope, new_text(cursor))
    inner = Place()
    if cursor.take("in"):
        inner = place(cursor)
        cursor.take(",")
    found = step(cursor)
    if inner.rule or (found.place.rule and not (may_name_rule and found.place.rule == scope.rule)):
        raise NoMatch
    return _scoped(_scoped(found, inner), scope)


def _scoped(found: Step, scope: Place) -> Step:
    return replace(found, place=Place(found.place.parts + scope.parts, scope.rule))


def _steps_set_apart(cursor: Cursor, scope: Place) -> list[Step]:
    """Steps that are themselves indented, or in braces."""
    if not pattern(r"\bby\b|:").search(cursor.need(LINKS)[0]):
        raise NoMatch
    inner = Cursor(outline_of(cursor.passage().text))
    if inner.outline.unclosed is not None or inner.outline.is_too_long:
        raise NoMatch
    steps = _with_more_steps(inner, scope, [_step_within(inner, scope)]).steps
    inner.need(r"[.;]? ?\Z")
    return steps
