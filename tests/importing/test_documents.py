"""One made-up ruleset, written out in each shape that groups use, gives the same rules."""

import random
import re
import textwrap
from collections import Counter
from pathlib import Path

import pytest

from nomic_ledger.importing.choosing import Choices
from nomic_ledger.importing.headings import pattern_of
from nomic_ledger.importing.model import Findings, Unclear
from nomic_ledger.importing.rules import read_rules

PREFACE = "These are the rules of the Lantern Club, as they stood last spring."
RULES = {
    101: (
        "Keeping faith",
        "Members keep to the rules, and above all to the spirit of Rule 104. Nobody is excused.",
    ),
    102: (
        "Lanterns",
        "Each member has {lanterns} lanterns, and may:\n\n1. light one;\n2. lend one; or\n3. rest.",
    ),
    103: ("Who is a member?", "Whoever asks is a member.\n\nRule 101 applies to them at once."),
    104: ("The Keeper", "The Keeper trims the wicks.\n\nRule 102 (Lanterns) does not bind the Keeper."),
    201: ("Numbering", "Motions are numbered in the order in which they come, from 301. None is used twice."),
    202: ("Oil", "Oil costs 2*3 coins.\n\n10 coins are paid to each member in May."),
    305: ("Winning", "A member with every lantern lit wins."),
}
SECTIONS = {101: "First things", 201: "Daily business"}
LINE = "-" * 70
# How a rule and a section start, whether the rule's title is there, and the marks that it gives.
SHAPES = {
    "title below": ("Rule {n}/3 (Blue)\n{title}\n\n", "{}", True, {"mark": "Blue"}),
    "title tight below": ("Rule {n}/3 (Blue)\n{title}\n", "{}", True, {"mark": "Blue"}),
    "power": ("Rule {n}/3 (Power=1.5)\n{title}\n\n", f"{'=' * 70}\n{{}}\n{LINE}", True, {"power": "1.5"}),
    "no title": ("Rule {n}/3 (Red)\n", "{}", False, {"mark": "Red"}),
    "colon": ("Rule {n}: {title}\n\n", "{}\n=====", True, {}),
    "underlined": ("Rule {n} - {title}\n---------\n\n", "{}\n=====", True, {}),
    "capitals": ("RULE {n}.  {title}\n", "**{}**", True, {}),
    "markdown": ("## {n} (MUTABLE)\n\n", "# {}", False, {"mutability": "MUTABLE"}),
    "markdown titled": ("### Rule {n}. {title} (Immutable)\n", "## {}", True, {"mutability": "Immutable"}),
    "markdown dash": ("### {n} \u2014 {title}\n", "## {}", True, {}),
    "bold": ("**{n}** *{title}*\n", "{}\n-----", True, {}),
    "bold run in": ("**{n}** *{title}* ", "## {}", True, {}),
    "bold whole": ("**Rule {n}: {title}**\n\n", "## {}", True, {}),
    "bold marked": ("**{n}.** *immutable.* ", "## {}", False, {"mutability": "immutable"}),
    "number": ("{n}. ", "{}", False, {}),
    "number in markdown": ("{n}\\. ", "## {}", False, {}),
    "number titled": ("{n}. {title}\n\n", "## {}", True, {}),
    "wiki": ("=== Rule {n}: {title} ===\n", "== {} ==", True, {}),
    "wiki unnumbered": ("=={title}==\n", "={}=", True, {}),
    "markdown unnumbered": ("### {title}\n\n", "## {}", True, {}),
    "bold unnumbered": ("**{title}**\n\n", "# {}", True, {}),
    "underlined unnumbered": ("{title}\n-----\n\n", "{}\n=====", True, {}),
}


def words(text):
    return re.findall(r"\w+", text.lower())


def read(tmp_path, text, heading=None, reading=None):
    (tmp_path / "rules.txt").write_text(text, encoding="utf-8")
    findings = Findings()
    try:
        choices = Choices(heading and pattern_of(heading), reading)
        return read_rules(tmp_path / "rules.txt", findings, choices), findings
    except Unclear as error:
        return {}, Findings([error.problem])


def assert_no_word_is_lost(source, rules, findings):
    kept = [leftover.text for leftover in findings.leftovers]
    for rule in rules.values():
        kept += [
            f"rule {rule.label} {rule.amendment} {rule.section} history notes {rule.history} {rule.notes}",
            rule.title,
            rule.text,
            *rule.marks,
            *rule.marks.values(),
        ]
    assert not Counter(words(source)) - Counter(words(" ".join(kept)))


def written(shape, width, indent, ruled):
    start, section, _, _ = SHAPES[shape]
    parts = [PREFACE]
    for number, (title, text) in RULES.items():
        parts += [section.format(SECTIONS[number])] if number in SECTIONS else []
        lines = [each for line in text.split("\n") for each in textwrap.wrap(line, width) or [""]]
        text = textwrap.indent("\n".join(lines), " " * indent)
        parts += [start.format(n=number, title=title) + (text if start[-1] == "\n" else text.lstrip())]
        parts += [LINE] * ruled
    return "\n\n".join(parts) + "\n"


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_rules(tmp_path, shape):
    start, _, has_titles, marks = SHAPES[shape]
    # At these widths a line starts with "Rule 104." or with "301."
    for width, indent, ruled in [
        (200, 0, False),
        (58, 0, False),
        (63, 0, True),
        (58, 6, True),
        (63, 3, False),
    ]:
        source = written(shape, width, indent, ruled)
        rules, findings = read(tmp_path, source)
        assert findings.problems == [], source
        assert list(rules) == (list(RULES) if "{n}" in start else [1, 2, 3, 4, 5, 6, 7]), source
        for rule, (number, (title, text)) in zip(rules.values(), RULES.items(), strict=True):
            assert rule.text.split() == text.split(), source
            assert "\n " not in rule.text, source
            assert rule.title == title if has_titles else text.startswith(rule.title.rstrip("…")), source
            assert (rule.marks, rule.amendment) == (marks, 3 if "/3" in start else 0), source
            assert rule.section == SECTIONS[101 if number < 201 else 201], source
        assert findings.leftovers[0].text.startswith(PREFACE)
        assert_no_word_is_lost(source, rules, findings)


# For each made-up sample: a rule's number, section and title, and how its text starts and ends.
SAMPLES = {
    "report.txt": [
        (101, "The Club", "The Club Abides", "The club", "ends the club."),
        (2610, "The Club", "e pluribus lumen.", "   ====\n#  |", "Second clause."),
        (2141, "The Club", "What Is a Lamp?", "Kind     Oil\n------", "Small    1"),
        (1006, "Offices & Reports", "Offices", "An office", "member."),
        (103, "Offices & Reports", "The Keeper holds an office", "The Keeper", "office."),
    ],
    "readme.md": [
        (101, "Fixed Rules", "Members keep to the rules in force", "Members", "(loose)."),
        (102, "Fixed Rules", "A motion is one of these", "A motion", "motion.)"),
        (201, "Loose Rules", "A turn has two parts", "A turn", "roll twice."),
        (202, "Loose Rules", "(This rule was repealed in May.)", "(This", "May.)"),
        (301, "Loose Rules", "No Dice", "Rule 201", "That is all."),
        (305, "Loose Rules", "Tea, and when to have it", "Tea is", "four."),
        (310, "Loose Rules", "Cake", "Cake follows", "tea."),
    ],
    "typed.txt": [
        (101, "I. Fixed Rules", "Members keep to the rules in force, in the form…", "Members", "\n201-202."),
        (102, "I. Fixed Rules", "Motions are numbered", "Motions", "its number."),
        (103, "I. Fixed Rules", "Repealed", "Repealed", "Repealed"),
        (201, "II. Loose Rules", "A member wins with 100 points", "A member", "points."),
        (202, "II. Loose Rules", "These are the steps", "These", "3. Snuff."),
    ],
    "wiki.txt": [
        (1, "Core Rules", "Members", "A person", "saying so."),
        (2, "Core Rules", "Idle Members", "An idle", "- A Keeper agrees."),
        (3, "Core Rules", "Motions", "Any", "{{Motion|tea}}."),
        (4, "Core Rules", "Victory and Ascension", "A member", "wins."),
        (5, "Seasonal Rules", "Seasonal Rules", "These", "season."),
        (6, "Seasonal Rules", "Moths [Active]", "Moths", "a day."),
        (7, "Seasonal Rules", "3 Wishes", "Each", "three."),
        (8, "Keywords", "Daily", "Once", "midnights."),
        (9, "Keywords", "Weekly", "Once", "]]"),
    ],
    "mailed.txt": [
        (
            869,
            "Members & Lamps",
            "How to Join and Leave the Club, and What Happens to One's Lamps Then",
            "Any",
            "Second clause.",
        ),
        (478, "Members & Lamps", "Fora", "Notices", "list."),
        (2611, "Oil", "2 Kinds of Oil", "Oil is", "heavy."),
    ],
    "linked.md": [
        (0, "Basics", "Names", "The game", "names it."),
        (1, "Basics", "Turns", "A turn", "overrides this."),
        (2, "Endings", "Winning and losing at the end of the year", "Whoever", "wins."),
        (10, "Endings", 'What is "oil"?', "Rule 1: Turns", "to oil."),
    ],
    "starred.txt": [
        (101, "I. Immutable Rules", "All members must abide by the rules", "All", "(mutable)."),
        (102, "I. Immutable Rules", "Rules in the 100's are immutable, and motions are…", "Rules", "twice."),
        (103, "I. Immutable Rules", "A change is", "A change", "not all.)"),
        (201, "II. Mutable Rules", "Members take turns", "Members", "turns"),
        (202, "II. Mutable Rules", "A turn is one roll", "A turn", "wins."),
        (203, "II. Mutable Rules", "A change is adopted if all agree", "A change", "agree."),
        (204, "II. Mutable Rules", "Be brief", "Be", "brief."),
    ],
    "terse.txt": [
        (101, "", "Keep Faith", "Members", "rules."),
        (102, "", "Lamps", "Each", "prevails."),
        (201, "", "Oil", "Oil is", "moths."),
        (202, "", "Wicks", "Wicks are", "trimmed."),
    ],
}


@pytest.mark.parametrize("name", SAMPLES)
def test_an_untidy_document(name):
    file = Path(__file__).parent / "samples" / name
    rules = read_rules(file, findings := Findings(), Choices())
    assert (list(rules), findings.problems) == ([number for number, *_ in SAMPLES[name]], [])
    for number, section, title, start, end in SAMPLES[name]:
        rule = rules[number]
        assert (rule.section, rule.title) == (section, title)
        assert rule.text.startswith(start) and rule.text.endswith(end), rule.text
    source = file.read_text(encoding="utf-8").replace("keeper@example.org", "")
    assert_no_word_is_lost(source, rules, findings)


@pytest.mark.slow
def test_whatever_is_found_in_a_damaged_document_no_word_is_lost(tmp_path):
    rng = random.Random(1)
    refused = 0
    for _ in range(200):
        lines = written(rng.choice(list(SHAPES)), rng.randint(30, 80), rng.choice([0, 4]), rng.random() < 0.5)
        lines = lines.split("\n")
        for _ in range(rng.randint(1, 6)):
            row = rng.randrange(len(lines))
            other = rng.choice(["", LINE, "Notes", "## Notes", "```", "7. Seven", "  " + lines[row]])
            lines[row : row + rng.randint(0, 1)] = [other]
        rules, findings = read(tmp_path, source := "\n".join(lines))
        if findings.problems:
            refused += 1
        else:
            assert_no_word_is_lost(source, rules, findings)
    assert refused <= 20


def test_contents_an_epilogue_and_a_fenced_example_hold_no_rule(tmp_path):
    source = (
        "Contents\n\nRule 7: Tea\nRule 3: Cake\nRule 12: Forms\n\n"
        "Rule 7/1\nTea\n\n  Tea is at four.\n\n"
        "Rule 3/0\nCake\n\n  Cake follows tea.\n\n"
        "Rule 12/4\nForms\n\n  A rule looks so:\n\n```\nRule 99/0\nName\n```\n\n"
        "-----\n\nKept by Ada. Last changed in May.\n"
    )
    rules, findings = read(tmp_path, source)
    assert {n: rule.title for n, rule in rules.items()} == {7: "Tea", 3: "Cake", 12: "Forms"}
    assert [leftover.line for leftover in findings.leftovers] == [1, 27]
    assert_no_word_is_lost(source, rules, findings)


def test_a_list_of_players_above_the_rules_is_no_rule(tmp_path):
    source = (
        "Players\n-------\n1. Ada (3)\n2. Bo (1)\n3. Cy (0)\n\nRules\n-----\n101. Be kind.\n102. Be brief.\n"
    )
    rules, findings = read(tmp_path, source)
    assert {n: rule.text for n, rule in rules.items()} == {101: "Be kind.", 102: "Be brief."}
    assert "2. Bo (1)" in findings.leftovers[0].text


def test_rules_that_count_from_one_keep_their_own_lists(tmp_path):
    source = (
        "# Club\n\n1. Be kind.\n\n2. A turn is:\n1. roll;\n2. move;\n3. pay.\n\n3. Be brief.\n   1. Very.\n"
    )
    rules, _ = read(tmp_path, source)
    texts = ["Be kind.", "A turn is:\n1. roll;\n2. move;\n3. pay.", "Be brief.\n1. Very."]
    assert [rule.text for rule in rules.values()] == texts


def test_titled_sections_keep_their_lists_and_subsections(tmp_path):
    source = (
        "= Core =\n== Turns ==\n1. Roll.\n2. Move.\n=== Late turns ===\nThey are lost.\n"
        "== Votes ==\n1. For.\n2. Against.\n== Tea ==\nAt four.\n= Glossary =\nA turn is a day.\n"
    )
    rules, _ = read(tmp_path, source)
    assert [(rule.section, rule.title) for rule in rules.values()][:4] == [
        ("Core", title) for title in ("Turns", "Late turns", "Votes", "Tea")
    ]
    assert (rules[1].text, rules[2].parent, rules[5].title) == ("1. Roll.\n2. Move.", rules[1], "Glossary")


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if "{n}" in SHAPES[shape][0]])
def test_two_rules_with_one_number_are_refused_at_the_second(tmp_path, shape):
    source = written(shape, 200, 0, False) + "\n"
    (problem,) = read(tmp_path, source + SHAPES[shape][0].format(n=103, title="Again") + "Once more.\n")[
        1
    ].problems
    assert (problem.line, "Rule 103" in problem.cause) == (source.count("\n") + 1, True)


@pytest.mark.parametrize(
    "wrapped",
    [
        "The winner is the first to reach\n200. Nobody else wins.",
        "Vote as in Rule\n202. It binds.",
        "See No.\n202. It binds.",
    ],
)
def test_a_wrapped_line_never_beats_one_after_a_blank(tmp_path, wrapped):
    source = f"101. Be kind.\n\nLoose Rules\n\n201. Take turns. {wrapped}\n\n202. Be brief.\n"
    rules, findings = read(tmp_path, source)
    texts = {101: "Be kind.", 201: f"Take turns. {wrapped}", 202: "Be brief."}
    assert ({n: rule.text for n, rule in rules.items()}, findings.problems) == (texts, [])


def test_a_wrapped_number_that_is_no_rules_earns_a_notice(tmp_path):
    source = "101. Motions are numbered from\n301. See Rule\n102. It says more.\n\n102. Be brief.\n"
    assert [notice.line for notice in read(tmp_path, source)[1].notices] == [2]


def test_rules_without_full_stops_or_blank_lines_are_all_found(tmp_path):
    source = "Our rules:\n101. Be kind to all who come\n102. Be brief\n201. Light it\n305. Rest\n"
    assert list(read(tmp_path, source)[0]) == [101, 102, 201, 305]


def test_a_wikis_marks_become_the_games_and_other_text_keeps_them(tmp_path):
    text = "A '''Keeper''' isn't ''idle''.\n=== Duties ===\n# Trim.\n#* Daily.\n*See [[Oil|oil]]."
    rules, _ = read(tmp_path, f"==1. Keeper==\n{text}\n==2. Oil==\nDear.\n==3. Tea==\nAt four.\n")
    assert rules[1].text == "A **Keeper** isn't *idle*.\n### Duties\n- Trim.\n  - Daily.\n- See [[Oil|oil]]."
    text = "A '''Keeper''' is *never* idle."
    assert read(tmp_path, f"Rule 1: Keeper\n\n{text}\n\nRule 2: Oil\n\nDear.\n")[0][1].text == text


@pytest.mark.parametrize(
    ("preface", "gap"),
    [("Our rules:", "\n"), ("Our rules:", "\n\n"), ("The rules as they stood last spring", "\n")],
)
def test_the_first_rule_may_follow_a_preface_directly(tmp_path, preface, gap):
    source = f"{preface}\n" + gap.join(["101. Be kind.", "102. Be fair.", "103. Be brief.", "104. Rest."])
    assert list(read(tmp_path, source)[0]) == [101, 102, 103, 104]


def test_a_star_before_the_number_is_a_mark(tmp_path):
    rules, _ = read(tmp_path, "*101. Be kind.\n\n*102. Be fair.\n\n201. Be brief.\n")
    assert {n: rule.marks for n, rule in rules.items()} == {101: {"mark": "*"}, 102: {"mark": "*"}, 201: {}}


def test_a_heading_can_be_described(tmp_path):
    source = "Of the club.\n<<12|old>> Tea\nIt is at four.\n<<14|new>> Cake\nIt follows tea.\n"
    (problem,) = read(tmp_path, source)[1].problems
    assert "--heading" in problem.remedy
    rules, _ = read(tmp_path, source, "<<{number}|{age}>> {title}")
    assert [(n, rule.title, rule.marks, rule.text) for n, rule in rules.items()] == [
        (12, "Tea", {"age": "old"}, "It is at four."),
        (14, "Cake", {"age": "new"}, "It follows tea."),
    ]


@pytest.mark.parametrize(
    ("source", "line", "said"),
    [
        ("Rule 1: Tea\nAt four.\n\nRule 2: Cake\nIt\nfol\u202elows.\n", 6, "U+202E"),
        ("Rule 1/0\nAt four.\n\nRule 2/0\n\nRule 3/0\nCake.\n", 4, "no text"),
        ("Rule 1: Tea\n" + "More tea. " * 6000, 1, "50,000"),
    ],
    ids=["hidden", "empty", "long"],
)
def test_a_rule_that_no_game_could_hold_is_refused_at_its_line(tmp_path, source, line, said):
    (problem,) = read(tmp_path, source)[1].problems
    assert (problem.line, said in problem.cause) == (line, True)


def test_a_folder_of_files_with_their_own_front_matter(tmp_path):
    files = {
        "rule101.md": "---\nRULE: 101\nType: Immutable\nTags: [meta, old]\n---\n\n# Rule\n\nBe kind.\n",
        "tea.md": "---\nid: 7\nname: Tea\nrevision: 2\ncategory: Food\n---\n"
        "# Tea\n\nAt four.\n\n## Code\n\nDress well.",
        "Later/204-lamp-oil.txt": "1. Oil is dear.\n2. Spill none.\n",
        "Later/205.md": "## Rule 205/1 (Power=2): Wicks\n\nTrim them.\n",
        "README.md": "Our rules.",
        "notes.md": "Ask Bo about oil.",
        "logo.png": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    rules = read_rules(tmp_path, findings := Findings(), Choices())
    assert {n: (r.title, r.amendment, r.section, r.marks, r.text) for n, r in rules.items()} == {
        101: (
            "Be kind",
            0,
            "",
            {"type": "Immutable", "tags": "meta, old", "mutability": "immutable"},
            "Be kind.",
        ),
        7: ("Tea", 2, "Food", {}, "At four.\n\n## Code\n\nDress well."),
        204: ("Lamp oil", 0, "Later", {}, "1. Oil is dear.\n2. Spill none."),
        205: ("Wicks", 1, "Later", {"power": "2"}, "Trim them."),
    }
    assert [leftover.text for leftover in findings.leftovers] == ["Our rules.", "Ask Bo about oil."]
    assert ([notice.path[-8:] for notice in findings.notices], findings.problems) == (["logo.png"], [])
