"""Labels, subrules, history and sections; and what an import does when a document could mean two things."""

import pytest

from importing.test_documents import read
from nomic_ledger.importing.choosing import Choices
from nomic_ledger.importing.model import Findings, Unclear
from nomic_ledger.importing.rules import read_rules


def outline(rules):
    """Each rule as "section > parent > label: text"."""
    return [
        " > ".join(filter(None, [rule.section, rule.parent and rule.parent.label, rule.label]))
        + f": {rule.text}"
        for rule in rules.values()
    ]


DOCUMENTS = {
    "numbered sections": (
        "# Club\n## Section 1: Basics\n### Rule 1-1: Name\nOne.\n### Rule 1-2: Dues\nTwo.\n"
        "## Section 2: Play\n### Rule 2-1: Turns\nThree.",
        ["Section 1: Basics > 1-1: One.", "Section 1: Basics > 1-2: Two.", "Section 2: Play > 2-1: Three."],
    ),
    "numbered sections of titled rules": (
        "## Article I: Basics\n### Name\nOne.\n### Dues\nTwo.\n## Article II: Play\n### Turns\nThree.",
        ["Article I: Basics > 1: One.", "Article I: Basics > 2: Two.", "Article II: Play > 3: Three."],
    ),
    "articles": (
        "Article I. Name\n\nOne.\n\nArticle II. Dues\n\nTwo.\n\nArticle IV. Turns\n\nThree.",
        ["I: One.", "II: Two.", "IV: Three."],
    ),
    "subrules": (
        "## Rule 2: Dues\nOne.\n### Rule 2.1: Late\nTwo.\n### Rule 2.10: Lost\nThree.\n## Rule 3: Tea\nFour.",
        ["2: One.", "2 > 2.1: Two.", "2 > 2.10: Three.", "3: Four."],
    ),
    "subrules with no word": (
        "# 1. Dues\nOne.\n## 1.1 Late\nTwo.\n# 2. Tea\nThree.\n## 2.1 Cake\nFour.",
        ["1: One.", "1 > 1.1: Two.", "2: Three.", "2 > 2.1: Four."],
    ),
    "indented subrules": (
        "Rule 1: Dues\n\nOne.\n\n    Rule 1.1: Late\n\n    Two.\n\n"
        "Rule 2: Tea\n\nThree.\n\nRule 3: Cake\n\nFour.",
        ["1: One.", "1 > 1.1: Two.", "2: Three.", "3: Four."],
    ),
    "parents that are only titles": (
        "1. Members\n\n1.1 Anyone may join.\n\n1.2 Anyone may go.\n\n2. Votes\n\n2.1 All may vote.",
        [
            "1. Members > 1.1: Anyone may join.",
            "1. Members > 1.2: Anyone may go.",
            "2. Votes > 2.1: All may vote.",
        ],
    ),
    "a rule's own clauses": (
        "Rule 1: Dues\n\n1.1 All pay.\n\n1.2 None owe.\n\nRule 2: Tea\n\n2.1 All drink.\n\n2.2 None spill.",
        ["1: 1.1 All pay.\n\n1.2 None owe.", "2: 2.1 All drink.\n\n2.2 None spill."],
    ),
    "an inserted rule": (
        "101. Be kind.\n\n101a. Be fair.\n\n102. Be brief.",
        ["101: Be kind.", "101 > 101a: Be fair.", "102: Be brief."],
    ),
    "titled subrules": (
        "= Club =\n== Dues ==\nOne.\n=== Late ===\nTwo.\n==== Very late ====\nThree.\n== Tea ==\nFour.",
        ["1: One.", "1 > 2: Two.", "2 > 3: Three.", "4: Four."],
    ),
    "a rule that is typed unlike the rest": (
        "## Rule 1\nOne.\n\n**Rule 2**\nTwo.\n\n## Rule 3\nThree.\n\nRule 4:\nFour.\n\n## Rule 5\nFive.",
        ["1: One.", "2: Two.", "3: Three.", "4: Four.", "5: Five."],
    ),
    "a last line with no full stop": (
        "# Rule 1\nOne.\n\nThe Warden\n\n# Rule 2\nTwo.\n\n**No Cheating**\n\n# Rule 3\nThree.",
        ["1: One.\n\nThe Warden", "2: Two.\n\n**No Cheating**", "3: Three."],
    ),
    "a subheading in a rule": (
        "Rule 1: Dues\n\nOne.\n\n### Example\n\nTwo.\n\nRule 2: Tea\n\nThree.",
        ["1: One.\n\n### Example\n\nTwo.", "2: Three."],
    ),
    "a list that runs through sections": (
        "## Fixed\n\n1. Be kind.\n2. Be fair.\n\n## Loose\n\n3. Be brief.\n4. Rest.",
        ["Fixed > 1: Be kind.", "Fixed > 2: Be fair.", "Loose > 3: Be brief.", "Loose > 4: Rest."],
    ),
    "a list that Markdown counts": (
        "# Our rules\n\n1. Be kind.\n1. Be fair.\n   1. Always.\n1. Rest.",
        ["1: Be kind.", "2: Be fair.\n1. Always.", "3: Rest."],
    ),
    "items of a list": (
        "## Fixed\n- Rule 101: Be kind.\n- Rule 102: Be fair.\n## Loose\n- Rule 201: Rest.",
        ["Fixed > 101: Be kind.", "Fixed > 102: Be fair.", "Loose > 201: Rest."],
    ),
    "numbers in brackets": ("[101] Be kind.\n\n[102] Be fair.", ["101: Be kind.", "102: Be fair."]),
    "the group's own word": ("## Motion 301: Dues\nOne.\n## Motion 305\nTwo.", ["301: One.", "305: Two."]),
    "labels of no usual form": ("## Rule 3+i: Dues\nOne.\n## Rule π: Tea\nTwo.", ["3+i: One.", "π: Two."]),
    "bold titles in sections": (
        "# Fixed\n\n**Dues**\n\nOne.\n\n**Tea**\n\nTwo.\n\n"
        "# Loose\n\n**Oil**\n\nThree.\n\n# Old\n\n**Jam**\n\nFour.",
        ["Fixed > 1: One.", "Fixed > 2: Two.", "Loose > 3: Three.", "Old > 4: Four."],
    ),
    "bold titles over a list": (
        "**Dues**\n\n1. Pay.\n\n2. Sign.\n\nSo.\n\n"
        "**Tea**\n\nHot:\n\n- now.\n\n**Oil**\n\nTwo.\n\n**Jam**\n\nRed.",
        ["1: 1. Pay.\n\n2. Sign.\n\nSo.", "2: Hot:\n\n- now.", "3: Two.", "4: Red."],
    ),
    "the same subheadings in each rule": (
        "## 101 Dues\n### Text\nOne.\n### Why\nSo.\n## 102 Tea\n### Text\nTwo.\n### Why\nSo.",
        ["101: ### Text\nOne.\n### Why\nSo.", "102: ### Text\nTwo.\n### Why\nSo."],
    ),
    "bare sections with remarks, and scores at the end": (
        "FIXED RULES\n\nThese stay.\n\n101. Be kind.\n\n"
        "LOOSE RULES\n\nThese change.\n\n201. Rest.\n\nScores\n\nAda 3",
        ["FIXED RULES > 101: Be kind.", "LOOSE RULES > 201: Rest."],
    ),
    "a report with an index": (
        "Index of Rules\n\n * Lamps\n      Rule  101: Faith\n      Rule 2141: Oil\n"
        " * Tea\n      Rule    7: Cake\n\n"
        + "".join(
            f"{'-' * 20}\nRule {n}/1 (Power=1)\n{title}\n\n      So be it.\n\nHistory:\nBy Ada.\n\n"
            for n, title in [(101, "Faith"), (2141, "Oil"), (7, "Cake")]
        ),
        ["101: So be it.", "2141: So be it.", "7: So be it."],
    ),
    "bullets under a heading that names them": (
        "# Rules\n\n- Be kind to all who come.\n- Be fair.\n\n# Players\n\n- Ada",
        ["1: Be kind to all who come.", "2: Be fair."],
    ),
    "lists of rules that each count from 1": (
        "# Immutable\n\n1. Be kind.\n2. Be fair.\n\n# Mutable\n\n1. Rest.",
        ["Immutable > 1.1: Be kind.", "Immutable > 1.2: Be fair.", "Mutable > 2.1: Rest."],
    ),
    "articles with sections of their own": (
        "Article I: Name\n\nSection 1. One.\n\nSection 2. Two.\n\nArticle II: Dues\n\nSection 1. Three.",
        ["I: Section 1. One.\n\nSection 2. Two.", "II: Section 1. Three."],
    ),
    "decorated headings": (
        "## [Rule 1](1.md)\nOne.\n## \U0001f4dc Rule 2: Tea\nTwo.\n## `3` Cake\nThree.\n## Rule #4\nFour.",
        ["1: One.", "2: Two.", "3: Three.", "4: Four."],
    ),
    "a rule that is struck out": (
        "1) Be kind.\n2) ~~**Hats.** Wear hats.~~ (repealed)\n3) ~~Run.~~ Rest.",
        ["1: Be kind.", "3: ~~Run.~~ Rest."],
    ),
    "dates are no labels": (
        "## Dues\nOne.\n\n2020-01-02: Raised.\n\n2021-03-04: Cut.\n## Tea\nTwo.",
        ["1: One.\n\n2020-01-02: Raised.\n\n2021-03-04: Cut.", "2: Two."],
    ),
    "a wiki's table in a rule": (
        "== Prices ==\n{| class=wide\n! Item !! Price\n|-\n| '''Rope''' || 2\n|}\n== Tea ==\nTwo.",
        ["1: | Item | Price |\n| --- | --- |\n| Rope | 2 |", "2: Two."],
    ),
    "a table of rules": (
        "Ours\n\n| No. | Title | Text |\n|-|-|-|\n| 4E2 | Dues | All pay. |\n| 7 | Tea | All drink. |",
        ["4E2: All pay.", "7: All drink."],
    ),
    "a web page": (
        "<!DOCTYPE html><nav><h2>Menu</h2>Home</nav><main><h1>Club</h1><ol start=101><li>Be\nkind."
        "<ol type=a><li>Always.</ol><li value=201>Be brief.</ol><script>x = 1</script>"
        "<div id=sdfootnote1>1 Since May.</div></main>",
        ["101: Be kind.\na. Always.", "201: Be brief."],
    ),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_gives_its_outline(tmp_path, name):
    rules, findings = read(tmp_path, DOCUMENTS[name][0])
    assert (findings.problems, outline(rules)) == ([], DOCUMENTS[name][1])


@pytest.mark.parametrize(
    ("below", "history", "notes"),
    [
        (
            "History:\n\nBy Ada.\n  In May.\n\nAnnotations:\nCase 3: Yes.",
            "By Ada.\n  In May.",
            "Case 3: Yes.",
        ),
        ("##### *History*\n\nBy Ada.\n\n##### Judgments\n\nYes.", "By Ada.", "Yes."),
        ("[CFJ 12: Yes.]\n\nHistory:\nBy Ada.", "By Ada.", "[CFJ 12: Yes.]"),
        ("History: by Ada.", "History: by Ada.", ""),
        ("*Amended (1) by Proposal 301*", "*Amended (1) by Proposal 301*", ""),
        ("(Adopted 3 May 2020)", "(Adopted 3 May 2020)", ""),
    ],
)
@pytest.mark.parametrize("start", ["## Rule {}: Tea", "Rule {}/1\nTea", "## Tea {}"])
def test_history_and_notes_are_kept_beside_the_text(tmp_path, start, below, history, notes):
    text = "All drink tea.\n\n(Note: it is hot.)\n\nAdopted motions are read at 4."
    rules, findings = read(tmp_path, "\n\n".join(f"{start.format(n)}\n\n{text}\n\n{below}" for n in (1, 2)))
    assert [(rule.text, rule.history, rule.notes) for rule in rules.values()] == [(text, history, notes)] * 2
    assert findings == Findings()


ESSAY = "We began to play one wet winter, and have never stopped. " * 8
DOUBTS = {
    "an example or a rule": (
        "## Rule 1\nWrite so.\n\nRule 77: Tea\n\nAt four.\n\n## Rule 2\nTwo.\n\n## Rule 3\nThree.",
        (4, 3, 4),
    ),
    "a section or a last line": ("Our Club\n\n101. Be kind.\n\nGood Luck\n\n102. Be brief.", (5, 2, 2)),
    "much that is in no rule": (
        f"# Story\n{ESSAY}\n# Rules\n101. Be kind.\n102. Be fair.\n103. Rest.",
        (1, 3, 2),
    ),
}


@pytest.mark.parametrize("name", DOUBTS)
def test_a_doubt_is_refused_at_its_line_until_a_reading_is_chosen(tmp_path, name):
    source, (line, *counts) = DOUBTS[name]
    (problem,) = read(tmp_path, source)[1].problems
    assert problem.line == line
    chosen = [read(tmp_path, source, reading=number) for number in (1, 2)]
    assert sorted(len(rules) for rules, _ in chosen) == sorted(counts)
    assert outline(chosen[0][0]) != outline(chosen[1][0])
    for number, (rules, findings) in enumerate(chosen, 1):
        assert f"--reading {number}: {len(rules)} rules" in problem.remedy and findings.problems == []


def folder_of(root, files, reading=None):
    for name, text in files.items():
        (root / name).parent.mkdir(exist_ok=True, parents=True)
        (root / name).write_text(text, encoding="utf-8")
    return read_rules(root, findings := Findings(), Choices(reading=reading)), findings


@pytest.mark.parametrize(
    "rules",
    [
        {"rules/101.md": "Be kind.", "rules/102.md": "Be brief.", "notes/7.md": "Seven."},
        {"rule101.md": "Be kind.", "rule102.md": "Be brief."},
        {"README.md": "Our game.", "101.md": "Be kind.", "102.md": "Be brief."},
        {"rules.md": "101. Be kind.\n\n102. Be brief.", "players.md": "Ada"},
    ],
)
def test_a_repositorys_other_records_are_no_rules(tmp_path, rules):
    records = {"players/ada.md": "---\nid: 1\n---\nLives by the mill.", "proposals/301.md": "Let us sing."}
    found, findings = folder_of(tmp_path, rules | records)
    assert outline(found) == ["101: Be kind.", "102: Be brief."]
    assert str(tmp_path / "players") in [notice.path for notice in findings.notices]
    assert "mill" not in str(findings)


def test_a_subfolder_that_could_be_a_section_is_asked_about(tmp_path):
    files = {"Basics/1.md": "Be kind.", "Players/2-1.md": "Anyone may join."}
    with pytest.raises(Unclear, match="--reading 2: 2 rules"):
        folder_of(tmp_path, files)
    assert outline(folder_of(tmp_path, files, 2)[0]) == [
        "Basics > 1: Be kind.",
        "Players > 2-1: Anyone may join.",
    ]


def test_a_mark_called_number_in_a_heading_is_only_a_mark(tmp_path):
    (tmp_path / "7.md").write_text("---\nauthor: Ada\n---\n## Rule 7 (Number=odd): Tea\n\nTea is at four.\n")
    rules = read_rules(tmp_path, findings := Findings(), Choices())
    assert (rules[7].marks, findings.problems) == ({"number": "odd", "author": "Ada"}, [])
