"""The signs by which a sentence that the grammar cannot read is sorted. None of them ever makes a change."""

from nomic_ledger.instructions.vocabulary import (
    CONDITION,
    DELETE,
    EDIT,
    ENACT,
    INSERT,
    IS,
    LEAD_IN,
    NUMBERED_RULE,
    OTHER_VERB,
    PASSAGE,
    RETITLE,
    RULE_VERB,
)

START = f"^{LEAD_IN}"
CLAUSE = rf"(?:^|^or |^either |[,;:] |\b(?:then|and|but) ){LEAD_IN}"
A_RULE = rf"(?:\brules?\b|\b{NUMBERED_RULE})"
COMMAND = rf"(?:{RULE_VERB}|{EDIT}|{ENACT})(?<!ing)\b"
CHANGED = r"(?:amended|(?:re-?)?enacted|repealed|retitled|renamed|replaced|deleted|removed|changed|modified)"
THE_REST = (
    r"(?:this(?: proposal| change| amendment| repeal)?|it|that|these(?: changes| amendments)?|the "
    r"(?:rest|remainder|above|following|preceding|previous|next|changes?|amendments?|repeal)(?: \w+){0,4}?)"
)
TAKES_EFFECT = r"(?:takes? effect|appl(?:y|ies)|happens?|comes? into (?:force|effect))"
WHEN = r"(?:only|if|unless|when|once|after|on|from|until|next|at the|in (?:an?|one|two|three|[0-9]+))"

ASKS_FOR_A_RULE_CHANGE = (
    # Amend the thing about lanterns.
    rf"{START}(?:{RULE_VERB}|new rule)\b",
    # When Bo wins, delete Rule 5.
    rf"{CLAUSE}(?!make (?:no|the rules|sure)){COMMAND}[^.]{{0,200}}?{A_RULE}",
    # If Rule 5 is still there, repeal it.
    rf"{START}(?:{CONDITION}|when|once|after|should)\b.{{0,200}}?{A_RULE}.{{0,200}}?(?:,|\bthen) ?{COMMAND}",
    # Move the last line of Rule 5 up.
    rf"{START}{OTHER_VERB} (?:\w+ ){{0,6}}(?:the rule\b|{NUMBERED_RULE})",
    # Replace "one" with "two".
    rf"{START}(?:by {EDIT}\b|{COMMAND}(?<!create)):? ?{PASSAGE}",
    rf"{START}(?:by {EDIT}|{COMMAND}) the (?:\w+ ){{0,2}}(?:text|words?|paragraph|sentence|following)\b",
    # Deleting the sentence "One."
    rf"{START}{EDIT}(?<=ing) [^.]{{0,100}}(?:{PASSAGE}|\b(?:paragraph|sentence|item))\.?$",
    # Rule 5 is changed so that it is fair.
    rf"(?:{START}|^{CONDITION}\b.{{0,200}}?[,:] (?:then )?)(?:the )?{A_RULE}[^.]{{0,100}}?{IS} {CHANGED}",
    rf"{A_RULE}[^.]{{0,100}}?\bhereby {CHANGED}",
    # Rule 5 should say two.
    rf"{START}(?:the )?{A_RULE}[^.]{{0,100}}?\b(?:(?:should|shall|will|now) (?:read|say)s?|becomes)\b",
    # In Rule 5, change one to two.
    rf"{START}(?:in |to |from )?(?:the )?{A_RULE}[^.]{{0,100}}?[,:] {COMMAND}",
    # Suspend Rule 5.
    rf"{START}(?!(?:see|read|cf|per|under|like|unlike|in|not)\b)[a-z]+ {NUMBERED_RULE}(?: \([^()]*\))?\.?$",
    # or with "three"
    rf"^(?:with|to read|or)\b[^.]{{0,100}}{PASSAGE}",
)
LIMITS_THE_INSTRUCTIONS = (
    # If Bo has won, this proposal has no effect.
    rf"\b{THE_REST} (?:(?:has|have|(?:shall|will) have) no (?:\w+ )?effect|do(?:es)? nothing)\b",
    rf"\b{THE_REST} (?:is|are) (?:void|ignored|skipped|conditional|contingent)\b",
    rf"\b{THE_REST} (?:(?:does|do|shall|will|should) )?(?:not|only) {TAKES_EFFECT}\b",
    # The repeal takes effect next month.
    rf"\b{THE_REST} (?:shall |will )?{TAKES_EFFECT} {WHEN}\b",
    # But only if Bo agrees.
    rf"^\(?{LEAD_IN}(?:but )?(?:only|not) (?:if|when|once|after|until|do)\b",
    r"^\(?(?:if|unless|provided|except)\b[^,]*$",
    # If Bo has won, skip the above.
    rf"{CLAUSE}(?:ignore|disregard|skip|do not do|don't do|do) (?:all of )?{THE_REST}\b",
    rf"^{CONDITION}\b.{{0,200}}?[,:] (?:then )?(?:keep|leave|undo|cancel|do not|don't|do nothing|stop)\b",
    r"^(?:just kidding|never mind)",
)
# The end of a sentence that leads into the next, which may then be a quotation or be subject to it.
LEADS_ON = r"(?::|\b(?:as follows|the following)\.|\b(?:to|not|never|would|could|should|might))$"
# What may introduce instructions with a colon, and leave them as they are.
PLAIN_HEADING = (
    rf"{START}(?:(?:do|make|apply|perform) )?(?:the following|these|the|my)? ?(?:proposed |rule )?"
    r"(?:changes?|amendments?|proposal|text|instructions|effects?|(?:part|step|section) \w+)?"
    r",?(?: in order)?[:.]$"
)
ASKS_FOR_SOMETHING_ELSE = (
    # If Bo has no points, give him five.
    rf"{START}(?:(?:for each|for every|{CONDITION})\b.{{0,300}}?, (?:then )?)?(?:{OTHER_VERB}\b|{COMMAND})",
    r"\bhereby\b",
    # Every player gains five points.
    rf"{START}(?:[\w@.'-]+ ){{1,6}}(?:gains?|loses?|receives?|gets?|becomes?|wins|pays?|shall)\b",
    r"\b(?:is|are) (?:then )?(?:set|given|granted|awarded|paid|transferred|reset|destroyed|flipped)\b",
)
SETS_A_VALUE = rf"{START}(?:set|change|raise|lower|increase|reduce) the (\w+(?: \w+)??) to\b"
TALKS_OF_A_CHANGE = rf"\b(?:am+end|repeal|enact|retitl|delet|remov|replac|chang)\w* (?:the )?{NUMBERED_RULE}"

# The first that fits is the advice for a sentence that asks for a rule change. Its own rule replaces Rule 3.
HOW_TO_PUT_IT = (
    (rf"\b{CONDITION}\b", "A change cannot depend on a condition. Take it out, or put it in a rule's text."),
    (
        rf"\b(?:(?:re-?)?enact|new rule|{ENACT} (?:an?|the following) rule)\b",
        'Write it as: Enact a rule called "Title": "Its text."',
    ),
    (rf"{START}(?:make|set)\b", "Write it as: Set the quorum of Rule 3 to 4. Or list it under changes."),
    (r"\brepeal", "Write it as: Repeal Rule 3."),
    (rf"\b{RETITLE}", 'Write it as: Retitle Rule 3 to "New title".'),
    (rf"\b{INSERT}", 'Write it as: Amend Rule 3 by inserting "new words" after "old words".'),
    (rf"\b{DELETE}", 'Write it as: Amend Rule 3 by deleting "old words".'),
    ("", 'Write it as: Amend Rule 3 by replacing "old words" with "new words".'),
)
