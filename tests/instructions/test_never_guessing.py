"""What is no instruction changes nothing, and what is unclear stops every change."""

import pytest

from instructions.club import reading_of, said, state_with, texts

SOUND = "Repeal Rule 6."


@pytest.mark.parametrize(
    "body",
    [
        "I think that we should repeal Rule 5 one day.",
        'Last week Bo tried to amend Rule 1 by replacing "five" with "six", and failed.',
        "Should we repeal Rule 5?",
        "Repeal Rule 5? Never.",
        "Do not repeal Rule 5.",
        "Repealing Rule 5 would be a mistake.",
        'Amending Rule 1 by replacing "five" with "six" was tried before.',
        "Some say that we could add a rule, or remove Rule 5.",
        'Bo wrote "Repeal Rule 5." and I disagree.',
        "Proposal 4 said:\n\n> Repeal Rule 5.\n> Repeal Rule 1.",
        "Proposal 4 said:\n\n    Repeal Rule 5.",
        "It read as follows:\n```\nRepeal Rule 5.\n```",
        "{ Repeal Rule 5. }",
        "> Repeal Rule 5.",
        "[Repeal Rule 5. [Really.] Repeal Rule 1.]",
        "<!-- Repeal Rule 5. -->",
        "~~Repeal Rule 5.~~",
        "# Repeal Rule 5",
        'Changing "five" is easy. Make no mistake, this rule is bad.',
        "Rule 5 was amended last year. If it rains, we stay in.",
        "If this passes, the game will be quicker.",
    ],
)
def test_talk_and_quotations_change_nothing_and_stop_nothing(body):
    assert texts(body) == {}
    assert texts(f"{SOUND}\n\nHere is why.\n\n{body}") == {6: None}


def test_an_author_who_may_have_meant_an_instruction_is_told():
    [(words, advice)] = said("Nights are short. We should repeal Rule 5.", "caution")
    assert words == "We should repeal Rule 5."
    assert "changes nothing" in advice
    assert not said("This repeals Rule 5.\n\nRepeal Rule 5.", "caution")


@pytest.mark.parametrize(
    ("sentence", "advice"),
    [
        ("If Bo agrees, repeal Rule 5.", "condition"),
        ("Repeal Rule 5 if Bo agrees.", "condition"),
        ("Repeal Rule 5, unless it rains.", "condition"),
        ("Repeal Rule 5\nunless it rains.", "condition"),
        ("If Rule 5 is still there, delete it.", "condition"),
        ('Amend Rule 1 by deleting "never", if present.', "condition"),
        ("When Bo wins, repeal Rule 5.", "Repeal Rule 5."),
        ("Repeal Rule 5 next week.", "Repeal Rule 5."),
        ("Repeal Rule 5 in a week.", "Repeal Rule 5."),
        ("Repeal Rule 5 in the way that Rule 1 says.", "Repeal Rule 5."),
        ('Amend Rule 1 by deleting "never", and update the rest.', "Write it as"),
        ("Repeal Rule 5 or Rule 1.", "Repeal Rule 5."),
        ("Repeal Rules 1 to 5.", "Repeal Rule 1."),
        ("Repeal Rule 5 (if Bo agrees).", "another title"),
        ("Repeal Rule 5 (Lanterns).", "another title"),
        ("Repeal Rule 5 (Lamps).", "another title"),
        ('Amend Rule 1 (Chores) by deleting "never".', "another title"),
        ('Amend Rule 1 (If Bo agrees) by deleting "never".', "another title"),
        ("Repeal Rule 99.", "that number"),
        ("Repeal Rule 6.", "that number"),
        ('Repeal the rule "Coffee".', "that title"),
        ("If Proposal 4 was adopted, this proposal has no effect.", "limit"),
        ("The above takes effect only if Bo agrees.", "limit"),
        ("But only if Bo agrees.", "limit"),
        ("This takes effect on 1 May.", "limit"),
        ("Amend Rule 1 to be kinder.", "Write it as"),
        ("Amend Rule 1 by replacing five with six.", "Write it as"),
        ("In Rule 1, change five to six.", "Write it as"),
        ("Rule 1 should say six.", "Write it as"),
        ("Suspend Rule 5.", "Write it as"),
        ("Make Rule 5 permanent.", "Set the quorum of Rule 5"),
        ("Set the quorum to 4.", "Set the quorum of Rule 3"),
        ("Repeal Rules 1-2.", "not a range"),
        ("Amend Rule 5 to say:\n\nNo kettles.", "where its text ends"),
        ('Replace "five" with "six".', "Write it as"),
        ("Add a rule about tea.", "Enact a rule called"),
        ('Enact a rule "Tea".', "Enact a rule called"),
        ('Amend Rule 1 by inserting "brass".', "after"),
        ('Amend Rule 1 by replacing "five" with "six" or "seven".', "Write it as"),
        ('Amend Rule 1 by replacing "five" with "six" and tidying up.', "Write it as"),
        ('Amend Rule 1 by replacing "lantern" with "lamp".', "2 times"),
        ('Amend Rule 1 by replacing "fife hours" with "six hours".', 'Did you mean "five hours.'),
        ('Amend Rule 1 by replacing "ember" with "ash".', "longer word"),
        ("Amend Rule 1 by deleting the fourth paragraph.", "no such paragraph"),
        ("Amend Rule 1 by deleting the sentence.", "More than one sentence"),
        ("Amend Rule 2 by deleting the second paragraph.", "two ways"),
        ("Amend Rule 5 by deleting the first paragraph.", "Repeal the rule"),
        ('In Rule 3, change "7 days" to "2 weeks".', "setting days"),
        ('In Rule 3, change "7 days" to "three days".', "in digits"),
        ('In Rule 3, change "7 days" to "99 days".', "from 1 to 30"),
        ("Delete the first sentence of Rule 3.", "setting days"),
        ('Add a rule called "Tea":\nTea is at four.', "where its text ends"),
        ('Add a rule called "Tea":\n> Tea is at four.\nI like tea.', "where its text ends"),
        ('Enact a rule "Tea": "Tea\u202e is at four."', "hidden character"),
    ],
)
def test_an_unclear_sentence_is_named_with_how_to_put_it(sentence, advice):
    body = f"{SOUND}\n\n{sentence}\n\nThank you."
    assert not reading_of(body).is_clear
    [(words, given)] = said(body, "unread")
    assert words == sentence
    assert advice in given


@pytest.mark.parametrize(
    "body",
    [
        "If Bo agrees:\nRepeal Rule 5.",
        "Bo's proposal said:\n\nRepeal Rule 5.",
        "Do one of these:\n- Repeal Rule 5.\n- Repeal Rule 1.",
        "Repeal Rule 5. Otherwise, repeal Rule 1.",
        "Repeal Rule 5. Or repeal Rule 1.",
        'In Rule 1, delete "never". Delete "sold".',
        "Repeal Rule 5. This takes effect in a week.",
        "Repeal Rule 5. If Bo objects, keep it.",
        "If Bo agrees, Rule 5 is repealed.",
        "Proposal 12 reads as follows.\n\nRepeal Rule 5.",
        "Nobody wants to\nRepeal Rule 5.",
        "## If Bo agrees\nRepeal Rule 5.",
        "Either repeal Rule 5 or repeal Rule 1.",
        "Enact a rule:\n\nTitle: Tea\nText: Tea is at four.",
        "Repeal Rule 6. [Bo says: Repeal Rule 5.",
        'Enact a rule "Tea": { Tea is at four. Repeal Rule 5.',
        'Enact a rule "Tea": Tea is at four. Repeal Rule 5.',
        'Enact a rule "Tea":\n\nRepeal Rule 5.',
        'Amend Rule 1 by deleting "never". Then, deleting the rest.',
        'Amend Rule 1 by:\n- deleting "never"\n- making it shorter',
        'Amend Rule 1 by:\n- deleting "never".\n- Shortening it.',
    ],
)
def test_what_could_be_read_in_two_ways_is_not_read(body):
    assert not reading_of(body).is_clear


def test_a_title_that_two_rules_have_names_neither():
    state = state_with({number: {"enact": "Tea", "text": "Tea."} for number in (1, 2)})
    assert "Several rules" in said('Repeal the rule "Tea".', "unread", state)[0][1]


def test_other_requests_are_left_to_the_players():
    body = f"Tea is good. Give Bo 5 points. {SOUND} Every member gains a cup. Add 3 to Cy's score."
    assert texts(body) == {6: None}
    left = [words for words, _ in said(body, "left")]
    assert left == ["Give Bo 5 points.", "Every member gains a cup.", "Add 3 to Cy's score."]
