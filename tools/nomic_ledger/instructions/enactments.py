"""The grammar of an instruction that enacts a rule."""

from nomic_ledger.instructions.cursor import Cursor, NoMatch
from nomic_ledger.instructions.model import Enact
from nomic_ledger.instructions.phrases import BARE_TITLE, CAPITALISED_TITLE, TITLED
from nomic_ledger.instructions.steps import IN_FULL, READING, VALUE, new_title
from nomic_ledger.instructions.vocabulary import CONDITION, EDIT, ENACT, OTHER_VERB, PASSAGE

MAX_DETAILS = 8
NUMBERED_VALUE = r"([a-z]{1,40})(?:-|:? ?=? ?)([0-9]{1,9}(?:\.[0-9]{1,9})?)"
TEXT = r"(?:(?:the|this|whose) )?(?:following )?(?:full )?(?:text|contents?|body|wording)(?: of| is| reads)?"
TITLE_FIRST = rf":? ?{PASSAGE}(?=[,:]? ?(?:{PASSAGE}|\(|(?:with|and|as|{READING})\b))"


def enactment(cursor: Cursor) -> Enact:
    """Reads words such as `Enact a new rule called "Tea" with the following text: ...`."""
    rule = Enact()
    if not cursor.take(rf"new rule(?=,? ?(?:{TITLED}|:|{PASSAGE}))"):
        _read_opening(cursor, rule)
    for _ in range(MAX_DETAILS):
        if not cursor.attempt(_read_detail, rule):
            break
    if not rule.text:
        raise NoMatch
    return rule


def _read_opening(cursor: Cursor, rule: Enact) -> None:
    verb = cursor.need(ENACT)[0].strip().lower()
    cursor.take(r"the following(?: as)?|this")
    cursor.take("an?|one|another")
    for _ in range(MAX_DETAILS):
        if value := cursor.take(rf"(?!rule)\(?{NUMBERED_VALUE}\)?,?"):
            rule.values[value[1]] = value[2]
        elif not cursor.take("new,?") and (flag := cursor.take(r"(?!rule)([a-z]{1,40})(?= rule\b)")):
            rule.values[flag[1]] = "yes"
    if not cursor.take("rule(?! ?[0-9])") and verb != "enact":
        raise NoMatch
    cursor.take("(?:to|in) the (?:ruleset|rules)")


def _read_detail(cursor: Cursor, rule: Enact) -> bool:
    """Reads a new rule's title, its text, or one of its values."""
    if rule.text and cursor.sees(r"(?-i:[A-Z])"):
        raise NoMatch  # the next sentence
    link = cursor.need(r",? ?(?:and )?(?:with |having |of |at )?")[0].strip()
    is_bare = not rule.title and not rule.text
    if not rule.title and cursor.take(rf"{TITLED}|(?:the |a )?(?:title|name)(?: of)?"):
        rule.title = new_title(cursor) if cursor.sees(rf":? ?{PASSAGE}") else cursor.need(BARE_TITLE)[1]
    elif not rule.text and cursor.take(rf"(?:{TEXT}|{READING}|the following|(?=as follows)){IN_FULL}"):
        rule.text = cursor.passage().text
    elif is_bare and cursor.sees(TITLE_FIRST):
        rule.title = new_title(cursor)
    elif not rule.text and cursor.sees(rf"[:.]? ?{PASSAGE}"):
        is_introduced = cursor.take("[:.]") or rule.title
        passage = cursor.passage()
        if not (is_introduced or passage.is_block or passage.text.endswith(".")):
            raise NoMatch  # it may be a title, with the text left out
        rule.text = passage.text
    elif not rule.text and (value := cursor.take(rf"(?!{CONDITION})\(?{NUMBERED_VALUE}\)?")):
        rule.values[value[1]] = value[2]
    elif is_bare and link == "," and (bare := cursor.take(CAPITALISED_TITLE)):
        rule.title = bare[1]
    elif link and not link.endswith(("at", "of")):
        cursor.need(rf"(?:an? )?(?!{EDIT}|{ENACT}|{OTHER_VERB}\b|then|{CONDITION})")
        value = cursor.need(rf"([a-z]{{1,40}})(?: of | ?= ?|-| ){VALUE}")
        rule.values[value[1]] = value[2]
    else:
        raise NoMatch
    return True
