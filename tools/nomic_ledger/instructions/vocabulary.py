"""The words of instructions, as pieces of regular expressions."""

import re
from functools import cache

PASSAGE = "\0"  # stands for marked-off text. No move's file can hold this character.

REPLACE = (
    r"(?:replac(?:e|ing)|chang(?:e|ing)|am+end(?:ing)?|rewrit(?:e|ing)|reword(?:ing)?|modify(?:ing)?"
    r"|edit(?:ing)?|alter(?:ing)?|updat(?:e|ing)|revis(?:e|ing))"
)
DELETE = r"(?:delet(?:e|ing)|remov(?:e|ing)|strik(?:e|ing)(?: out)?|omit(?:ting)?|repeal(?:ing)?)"
INSERT = r"(?:add(?:ing)?|insert(?:ing)?|append(?:ing)?|prepend(?:ing)?)"
RETITLE = r"(?:re-?titl(?:e|ing)|renam(?:e|ing))"
SUBSTITUTE = r"substitut(?:e|ing)"
EDIT = rf"(?:{REPLACE}|{DELETE}|{INSERT}|{RETITLE}|{SUBSTITUTE})"
ENACT = r"(?:enact|create|add|make|adopt|introduce|establish)"
RULE_VERB = r"(?:am+end|(?:re-?)?enact|repeal|retitle|renumber)"
OTHER_VERB = (
    r"(?:award|give|grant|pay|transfer|set|reset|create|destroy|revoke|increase|decrease|reduce|raise|make"
    r"|flip|appoint|assign|declare|deduct|take|fine|start|end|move|swap|restore|halve|double|ratify|install)"
)
IS = r",? ?(?:is|are|shall be|be)(?: hereby)?"
IN_ORDER = r",? ?(?:\(in order\)|in (?:that |this |the )?order(?: (?:they are )?(?:listed|given))?),?"
CONDITION = r"(?:if|unless|provided|providing|assuming|in case|in the event|(?:as|so) long as|otherwise)"

# A rule's number, or a label such as 4E2, 1-1, -7 or 2.3.
NUMBER = r"-?[a-z]{0,6}[0-9][0-9a-z]{0,12}(?:[.-][0-9a-z]{1,6}){0,5}"
NUMBERED_RULE = rf"(?:rules? ?(?:no\. |number )?#?{NUMBER}|r[0-9]{{1,9}})\b"
BULLET = r"(?:[-*+\u2022]|\(?(?:[0-9]{1,3}|[a-z]|[ivx]{1,4})\)|[0-9]{1,3}\.|(?-i:[a-z])\.)(?=\s)"
SEQUENCE = (
    r"(?:and|then|also|next|finally|(?:first|second|third|last)(?:ly)?|further(?:more)?|additionally"
    r"|afterwards?)"
)
# What may come before an instruction's verb and adds nothing to it.
LEAD_IN = (
    rf"(?:(?:{BULLET}|(?:{SEQUENCE}|please|hereby|now|instead|so|therefore|let's"
    r"|(?:i|we)(?: hereby)? (?:propose|move)(?: to| that we| that| we)?"
    r"|(?:if|when|once) (?:this(?: proposal)? (?:is adopted|passes)|adopted|passed)|upon adoption)"
    r"\b[,:]?) ){0,6}"
)
# The start of what is plainly an instruction about a rule, whether or not the rest can be read.
INSTRUCTION = rf"{LEAD_IN}(?:{EDIT}|{ENACT}|in)\b[^\n.]{{0,40}}?\b(?:rule\b|{NUMBERED_RULE})"


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiles a pattern that ignores case, and in which a space stands for any white space."""
    return re.compile(source.replace(" ?", r"\s*+").replace(" ", r"\s++"), re.IGNORECASE)
