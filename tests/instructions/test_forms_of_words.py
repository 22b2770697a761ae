"""Each way of writing an instruction gives exactly the text that its author meant."""

import re

import pytest

from instructions.club import CHORES, CLUB, LANTERNS, outcome, reading_of, said, state_with, texts
from nomic_ledger.game.state.store import clone
from support import REPOSITORY

SIX_HOURS = LANTERNS.replace("five", "six")
TEA = "Tea is at four.\n\nRepeal Rule 5."


@pytest.mark.parametrize(
    "body",
    [
        'Amend Rule 1 by replacing "five" with "six".',
        "amend rule 1 by replacing \u201cfive\u201d with \u201csix\u201d",
        "Amend R1 by replacing 'five' with 'six'.",
        "Amend Rule #1 by changing `five` to `six`.",
        'Amend 1 by replacing the word "five" with the word "six".',
        'Amend Rule 1 (Lanterns) by replacing "five" with "six".',
        'Amend Rule 1, "Lanterns," by replacing "five" with "six".',
        'Amend Rule 1, Lanterns, by substituting "six" for "five".',
        'Amend Rule 1 (Lantern) by striking "five" and inserting "six".',
        'Amend Rule 1/0 by replacing "five" with "six".',
        'Amend "Lanterns" by replacing {five} with {six}.',
        "Amend Lanterns (Rule 1) by replacing {{{ five }}} with {{{ six }}}",
        'Amend the rule entitled "lanterns" by replacing "five hours" with "six hours".',
        'Amend the Lanterns rule by replacing "five" with "six", because nights are long.',
        'Amend [Rule 1](https://example.org/rules/1/) by replacing "five" with "six".',
        '**Amend Rule 1** by replacing "five" with "six".',
        'In the rule "Lanterns", change "five" to "six".',
        "In \u201cLanterns\u201d, replace \u201cfive\u201d with \u201csix\u201d",
        'In Rule 1 change "five" to "six"',
        'In Rule 1:\n- change "five" to "six"',
        'In the second paragraph of Rule 1, change "five" to "six".',
        'Change "five" to "six" in Rule 1.',
        '_In the house rule "Lanterns", change *"five"* to *"six"*._',
        'Amend Rule 1 to delete the word "five" and replace it with: "six"',
        'Amend Rule 1 by (as a single amendment):\n* First, replacing "five" with "six".',
        'Amend the following rules by replacing "five" with "six":\n- Rule 1 (Lanterns)',
        'Change "five" to "six" in "Lanterns".',
        'Amend Rule 1 Lanterns by replacing "five" with "six".',
        'Amend Rule 1 by replacing "five" with "six", and give Bo a cup.',
        'Replace "five" in the rule Lanterns with "six".',
        'Rule 1 is amended by replacing "five" with "six".',
        'Rule 1: replace "five" with "six".',
        'I propose that we amend Rule 1 by replacing "five" with "six".',
        'If this proposal passes, amend Rule 1 by replacing "five" with "six".',
        'Changes:\n\n1. Amend Rule 1 by replacing "five" with "six".',
        'Nights are long. Amend Rule 1 by replacing "five" with "six". Please vote for this!',
        '[Repeal Rule 5, said Bo.] Amend Rule 1 [at last] by replacing "five" with "six".',
        '  Amend Rule 1 by replacing\n  "five" with "six".',
        'Amend Rule 1 by\n    replacing "five" with "six".',
        'Amend Rule 1 as follows:\n\n  * Replace "five" with "six".',
        'Amend Rule 1 by, as a single amendment:\n{\nReplacing "five" with "six".\n}',
        "Amend Rule 1 by replacing:\n\n    for five\n    hours\n\nwith:\n\n    for six hours\n\nThat is all.",
        "Amend Rule 1 by replacing:\n> five hours\nwith:\n> six hours",
        "Amend Rule 1 by replacing\n```\nfive\n```\nwith\n```text\nsix\n```",
        "Amend Rule 1 by replacing:\n---\nfive\n---\nWith:\n---\nsix\n---",
        "Amend Rule 1 by replacing\n\nfive hours\n\nwith\n\nsix hours",
        'Amend Rule 1 by replacing this text in the second paragraph: "five" with: "six"',
        'Amend Rule 1 by replacing the sentence beginning "A lantern" with "A lantern burns for six hours."',
        'Amend Rule 1 by replacing the third sentence with "A lantern burns for six hours."',
        'Amend the first sentence of the second paragraph of Rule 1 to read "A lantern burns for six hours."',
        'Amend Rule 1 by amending the third sentence to read: "A lantern burns for six hours."',
        'Amend Rule 1 by replacing "five hours" with "six hours."',
    ],
)
def test_one_replacement(body):
    assert texts(body) == {1: SIX_HOURS}


@pytest.mark.parametrize(
    ("steps", "old", "new"),
    [
        ('replacing "one" with "two"', "one lantern", "two lantern"),
        ('replacing every instance of "lantern" with "lamp"', " lantern", " lamp"),
        ('replacing "lantern" with "lamp" wherever it appears', " lantern", " lamp"),
        ('replacing the second instance of "lantern" with "lamp"', "A lantern", "A lamp"),
        ('replacing "lantern" in the first paragraph with "lamp"', "one lantern", "one lamp"),
        ('replacing "then put out" with "snuffed"', "then\nput out", "snuffed"),
        ('replacing "never" with "not", and "sold" with "lent"', "never sold", "not lent"),
        ('replacing "never" with "not" and by replacing "sold" with "lent"', "never sold", "not lent"),
        (':\n* replacing "never" with "not";\n* inserting "even" after "not"', "never", "not even"),
        ('1) deleting "never" and 2) replacing "sold" with "lent"', "never sold", "lent"),
        ('deleting "at dusk"', " at dusk", ""),
        ('removing the sentence "Someone must light it at dusk."', " Someone must light it at dusk.", ""),
        ("deleting the first sentence", "Each member owns one lantern. ", ""),
        ("deleting the last sentence", "\n\nLanterns are never sold.", ""),
        ('deleting the sentence containing "Warden"', " It is then\nput out by the Warden.", ""),
        ("deleting the last two paragraphs", LANTERNS[LANTERNS.index("\n") :], ""),
        ('deleting the paragraph that ends with "at dusk"', LANTERNS[: LANTERNS.index("A lan")], ""),
        ("deleting the second and third paragraphs", LANTERNS[LANTERNS.index("\n") :], ""),
        ('deleting "never" and the word "sold"', " never sold", ""),
        ('replacing "never" with nothing', " never", ""),
        ('deleting "never". In the same rule, change "sold" to "lent".', "never sold", "lent"),
        ('deleting "never". Then amend it by changing "sold" to "lent".', "never sold", "lent"),
        ('deleting "never".\n\nThen, changing "sold" to "lent".', "never sold", "lent"),
        ('adding "Mind it." as a new second paragraph', "dusk.", "dusk.\n\nMind it."),
        ('inserting "Mind it." between the first and second paragraphs', "dusk.", "dusk.\n\nMind it."),
        ("deleting paragraph 3", "\n\nLanterns are never sold.", ""),
        ('replacing the final paragraph with "Sell them."', "Lanterns are never sold.", "Sell them."),
        (
            'replacing the paragraph beginning "Lanterns are\u2026" with "Sell."',
            "Lanterns are never sold.",
            "Sell.",
        ),
        ('appending "Or lent."', "sold.", "sold. Or lent."),
        ('appending the following paragraph: "Or lent."', "sold.", "sold.\n\nOr lent."),
        ("adding to the end:\n\n    One.\n\n    Two.\n\n[Why not]", "sold.", "sold.\n\nOne.\n\nTwo."),
        ('adding "Or dawn." to the end of the first paragraph', "dusk.", "dusk. Or dawn."),
        ('appending "or dawn" to the second sentence', "dusk.", "dusk or dawn."),
        ('prepending "Listen."', "Each", "Listen. Each"),
        ('inserting as the first paragraph: "Listen."', "Each", "Listen.\n\nEach"),
        ('inserting "brass" before "lantern burns"', "A lantern", "A brass lantern"),
        ('inserting ", or lent" after "sold"', "sold", "sold, or lent"),
        ('inserting after "never" the word "ever"', "never", "never ever"),
        ('inserting a comma after "is then"', "is then", "is then,"),
        ('inserting a paragraph break before "Someone"', " Someone", "\n\nSomeone"),
        ('inserting "Mind it." after the first sentence', "lantern. ", "lantern. Mind it. "),
        ('adding a paragraph after the first paragraph, reading "Mind it."', "dusk.", "dusk.\n\nMind it."),
        (
            "inserting the following before the last paragraph:\n> Mind it.",
            "Lanterns",
            "Mind it.\n\nLanterns",
        ),
    ],
)
def test_steps_on_prose(steps, old, new):
    assert texts(f"Amend Rule 1 by {steps}") == {1: LANTERNS.replace(old, new)}


@pytest.mark.parametrize(
    ("steps", "old", "new"),
    [
        ('deleting the list item beginning "Washing"', "- Washing, on Tuesday.\n", ""),
        ("removing the last bullet point", "\n- Baking, on Friday.", ""),
        ('deleting "- Sweeping, on Monday."', "- Sweeping, on Monday.\n", ""),
        ('replacing the second item with "Drying."', "Washing, on Tuesday.", "Drying."),
        ('adding "Drying." to the list', "Friday.", "Friday.\n- Drying."),
        ("appending to the list of chores:\n\n    - Drying.", "Friday.", "Friday.\n- Drying."),
        ('inserting "Drying." before the item containing "Friday"', "- Baking", "- Drying.\n- Baking"),
        ('inserting "- Drying." after "Sweeping, on Monday."', "Monday.", "Monday.\n- Drying."),
    ],
)
def test_steps_on_a_list(steps, old, new):
    assert texts(f"Amend Rule 2 by {steps}") == {2: CHORES.replace(old, new)}


def test_a_list_can_be_renumbered():
    body = 'Amend Rule 6 by inserting "2. Friend." after item 1 and renumbering the rest accordingly.'
    assert texts(body) == {6: "The ranks are:\n\n1. Guest.\n2. Friend.\n3. Member."}
    assert texts("In Rule 6, delete item 1 and renumber the list.") == {6: "The ranks are:\n\n1. Member."}
    state = state_with({1: {"enact": "Tea", "text": "1. Boil.\n2. Stir.\n\nAnd then:\n\n3. Pour."}})
    assert texts("In Rule 1, delete item 2 and renumber the rest.", state)[1].endswith("2. Pour.")


def test_a_quotation_may_slip_in_case_or_a_comma():
    assert "- Dusting. " in texts('In Rule 2, change "sweeping on monday" to "Dusting".')[2].replace(
        "\n", " "
    )


def test_an_old_title_is_pointed_out_where_the_number_and_the_words_agree():
    body = 'Amend Rule 1 (Lamps) by replacing "five" with "six".'
    assert texts(body) == {1: SIX_HOURS}
    assert "another title" in said(body, "caution")[0][1]


def test_a_new_item_of_a_numbered_list_takes_the_next_number():
    assert texts('Add "Elder." to the list in Rule 6.')[6].endswith("2. Member.\n3. Elder.")
    assert texts("Delete item 1 of Rule 6.") == {6: "The ranks are:\n\n2. Member."}


@pytest.mark.parametrize(
    "body",
    [
        f'Enact a new rule entitled "Tea" with the following text:\n{{\n{TEA}\n}}',
        f'Enact a rule called "Tea": "{TEA}"',
        f'Create a rule, "Tea", reading as follows:\n\n```\n{TEA}\n```\n\nI like tea.',
        'Add a new rule called "Tea":\n\n> Tea is at four.\n>\n> Repeal Rule 5.\n\nI like tea.',
        "Enact the following rule, Tea:\n\n    Tea is at four.\n\n    Repeal Rule 5.\n\nI like tea.",
        f"Enact a rule with title \u201cTea\u201d and text \u201c{TEA}\u201d.",
        f'Add a new rule to the ruleset, called "Tea", with the text <<{TEA}>>',
        f"Enact a rule (weight 2) titled Tea with a rank of 3 and this text:\n{{{TEA}}}",
        f'Add a new house rule called "Tea":\n{{{TEA}}}',
        f'New rule: "Tea"\n{{{TEA}}}',
        f'Enact a rule with the text {{{TEA}}} and the title "Tea".',
    ],
)
def test_an_enactment_and_nothing_in_its_text(body):
    assert texts(body) == {"Tea": TEA}


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_one_paragraph_at_the_end_needs_no_marks(gap):
    assert texts(f'Add a new rule called "Tea":{gap}Tea is at four. Bring cups.') == {
        "Tea": "Tea is at four. Bring cups."
    }


def test_a_new_rule_without_a_title_takes_the_proposal_s():
    assert texts("New rule: Tea is at four.") == {"A proposal": "Tea is at four."}
    assert texts("Enact the following rule:\n\n> Tea is at four.") == {"A proposal": "Tea is at four."}


def test_a_line_that_mail_wrapped_stays_in_its_passage():
    body = 'Enact a rule "Tea":\n\n    Tea is at four, and\nnever\n    later.\n'
    assert texts(body) == {"Tea": "Tea is at four, and\nnever\nlater."}


def test_quotations_inside_a_quotation():
    assert texts('Enact a rule "Tea": "Say "tea" (or "chai") at four."') == {
        "Tea": 'Say "tea" (or "chai") at four.'
    }


@pytest.mark.parametrize(
    ("body", "numbers"),
    [
        ("Repeal Rule 5.", [5]),
        ("repeal R5 (The Kettle)", [5]),
        ('Repeal the rule "Kettle".', [5]),
        ("Repeal The Kettle.", [5]),
        ("Instead, delete Rule 5!", [5]),
        ("Rule 5 is hereby repealed.", [5]),
        ("Repeal Rules 1, 2 and 5.", [1, 2, 5]),
        ("Repeal Rule 5 and repeal Rule 1.", [5, 1]),
        ("Repeal Rule 5\nRepeal Rule 1", [5, 1]),
        ("Repeal the following rules, in order:\n- Rule 5 (The Kettle)\n- Rule 1 (Lanterns)", [5, 1]),
        ("Repeal Rule 5\nRule 1 does its job.", [5]),
    ],
)
def test_repeals(body, numbers):
    assert list(texts(body).items()) == [(number, None) for number in numbers]


@pytest.mark.parametrize(
    "body",
    [
        'Retitle Rule 5 to "Urn".',
        'Retitle Rule 5 "Urn".',
        "Retitle Rule 5 to Urn.",
        'Retitle Rule 5 from "The Kettle" to "Urn".',
        'Rename the rule "The Kettle" as "Urn."',
        'Change the title of Rule 5 to "Urn".',
        'Amend Rule 5 by changing its title to "Urn".',
        'Rule 5 is retitled "Urn".',
    ],
)
def test_retitling(body):
    assert reading_of(body).changes == [{"amend": "5", "title": "Urn"}]


@pytest.mark.parametrize(
    "lead",
    [
        "Amend Rule 5 to read, in full:",
        "Amend Rule 5 so that it reads:",
        "Amend Rule 5 in its entirety to read as follows:",
        "Amend Rule 5 by replacing its text with:",
        "Rewrite Rule 5 as follows:",
        'Reword the rule "The Kettle" to:',
        "Replace Rule 5 with the following:",
        "Change the text of Rule 5 to:",
        "Rule 5 shall read:",
    ],
)
def test_rewriting_in_full(lead):
    assert texts(f"{lead}\n\n> No kettles.") == {5: "No kettles."}


def test_the_place_may_come_before_the_verb():
    assert texts('In Rule 1, after "owns one", add "brass".') == {1: LANTERNS.replace("one l", "one brass l")}


def test_one_amendment_of_several_rules():
    changed = texts('Amend Rules 1 and 5 by replacing "Warden" with "Cook".')
    assert [("Cook" in text, "Warden" in text) for text in changed.values()] == [(True, False)] * 2


def test_each_instruction_sees_the_ones_before_it():
    body = """Retitle Rule 5 to "Urn". Amend "Urn" by replacing "kettle" with "urn".
Amend Rule 5 by inserting "big" before "urn", and repeal Rule 2.
In Rule 1, change "five" to "six"."""
    assert texts(body) == {5: "The big urn is shared. It's the Warden's to fill.", 2: None, 1: SIX_HOURS}
    assert len(said(body, "change")) == 5


def test_a_passage_is_found_as_a_phone_types_it_and_as_a_page_shows_it():
    assert (
        "It is ours to"
        in texts("In Rule 5, change \u201cIt\u2019s the Warden\u2019s\u201d to \u201cIt is ours\u201d.")[5]
    )
    state = state_with({1: {"enact": "Tea", "text": "Tea is **very** hot."}})
    assert texts('In Rule 1, change "is very hot" to "is cold".', state) == {1: "Tea is cold."}


def test_a_rule_is_named_by_its_label():
    state = clone(CLUB)
    for number, label in (("1", "4E2"), ("2", "1-1"), ("5", "2.3"), ("6", "-7")):
        state["rules"][f"10000{number}"] = state["rules"].pop(number) | {"label": label, "_place": 1}
    body = 'Amend Rule 4e2 by replacing "five" with "six". Repeal Rules 1-1 and -7. Repeal Rule 2.3.'
    assert texts(body, state) == {100001: SIX_HOURS, 100002: None, 100006: None, 100005: None}


@pytest.mark.parametrize(
    ("body", "settings"),
    [
        ('Amend Rule 3 by replacing "open for 7 days" with "open for 3 days".', {"days": "3"}),
        ('In Rule 3, change "7" to "3".', {"days": "3"}),
        ('In Rule 3, change "7 days. It needs 2" to "2 days. It needs 7".', {"days": "2", "quorum": "7"}),
        ('In Rule 3, change "Ada" to "Bo Peep".', {"chair": "Bo Peep"}),
        ('In Rule 3, change "Ties fail" to "Ties are tossed for".', {"ties": "are tossed for"}),
        ("Set the quorum of Rule 3 to 4.", {"quorum": "4"}),
    ],
)
def test_a_setting_s_value_changes_the_setting_and_nothing_else(body, settings):
    assert reading_of(body).changes == [{"amend": "3", "settings": settings}]


@pytest.mark.parametrize(
    ("body", "start", "days"),
    [
        ('In Rule 3, change "7 days" to "1 day".', "A vote is open for {days} day. It", 1),
        ('In Rule 3, insert "whole" after "7".', "A vote is open for {days} whole days. It", 7),
        ('In Rule 3, change "is open for 7 days" to "lasts 9 days".', "A vote lasts {days} days. It", 9),
        (
            'Amend Rule 3 to read: "Votes last 4 days, with 2 voters."',
            "Votes last {days} days, with {quorum} v",
            4,
        ),
    ],
)
def test_new_words_keep_the_setting_s_place(body, start, days):
    rule = outcome(body)[3]
    assert rule["_template"].startswith(start)
    assert rule["settings"]["days"] == days


def test_words_can_be_added_after_a_setting():
    assert outcome('Append "So be it." to Rule 3.')[3]["_template"].endswith("Ties {ties}. So be it.")


def test_changing_words_along_with_a_setting_is_pointed_out():
    [(_, advice)] = said('In Rule 3, change "open for 7 days" to "shut for 3 days".', "caution")
    assert "code follows only the setting" in advice


def test_a_value_for_a_new_rule_sets_a_field_or_is_left_to_the_players():
    body = 'Enact a weight 2 rule called "Tea": "Tea is at four."'
    assert "left to the players" in said(body, "caution")[0][1]
    state = clone(CLUB)
    state["_fields"]["rule"]["weight"] = {"kind": {"type": "whole"}, "rule": 1, "label": "Weight"}
    assert reading_of(body, state).changes == [{"enact": "Tea", "text": "Tea is at four.", "weight": "2"}]


def test_every_example_in_the_manual_is_read():
    page = (REPOSITORY / "docs/own-words.md").read_text(encoding="utf-8")
    examples = re.findall(r'`([A-Z][a-z]+ [^`]+\."?)`', page)
    assert len(examples) > 12
    for example in examples:
        assert outcome(example), example
