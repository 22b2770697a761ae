"""A diff shows every change, and splits no number."""

import re
from difflib import SequenceMatcher

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomic_ledger.game.rules.versions import blank_rule
from nomic_ledger.report.diffs import MAX_COMPARISONS, common_runs, rule_diff
from nomic_ledger.site.html.diffs import Differ, prose_diff
from report.reading import TEXT


def rule(**parts):
    return blank_rule("Trial") | {"_template": parts.get("text", "")} | parts


def marks(html):
    return re.findall(r"<(ins|del)[^>]*>(.*?)</\1>", str(html), re.DOTALL)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("A win pays 1,000 coins.", "A win pays 1,500 coins.", [("del", "1,000"), ("ins", "1,500")]),
        ("It pays 2*3*4 now.", "It pays 2*3+4 now.", [("del", "2*3*4"), ("ins", "2*3+4")]),
        ("- trade:\n  - buy\n- rest", "- trade:\n  - buy\n  - rest", [("ins", "  ")]),
        ("Trade. Rest.", "Trade.\n\nRest.", [("ins", "\n\n")]),
        ("玩家可以投票。", "玩家不可以投票。", [("ins", "不")]),
    ],
)
def test_only_what_changed_is_marked(old, new, expected):
    assert marks(prose_diff(old, new, TEXT)) == expected


def test_wrapping_a_paragraph_afresh_hides_no_change_of_words():
    words = "any player may send a proposal to the secretary who then has seven days to pass it on"
    old = words.replace("then has", "then\nhas")
    new = words.replace("seven days to", "nine days\nto")
    assert marks(prose_diff(old, new, TEXT)) == [("del", "seven"), ("ins", "nine")]


PIECES = st.lists(st.sampled_from(["a", "a", " ", " ", "\n", "\t", "1.", "規", "x" * 50]), max_size=12).map(
    "".join
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(PIECES, PIECES, PIECES, PIECES, st.sampled_from(["text", "readings", "code"]))
def test_a_diff_never_shows_no_change_where_there_is_one(start, old, new, end, part):
    before, after = rule(**{part: start + old + end}), rule(**{part: start + new + end})
    differences = Differ(TEXT).of(before, after).differences
    assert any(marks(each.html) for each in differences) == (old != new)
    assert bool(re.search(r"^[-+]|Only the line break", rule_diff(before, after), re.MULTILINE)) == (
        old != new
    )


DAYS = {
    "text": "7 days",
    "_template": "{days} days",
    "settings": {"days": 7},
    "_kinds": {"days": {"type": "whole"}},
}
KEPT = {"owner": "player", "kind": {"type": "whole"}}
CHOICES = list("abcdefghijklmn")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({}, {"_template": "7 days"}),
        ({}, {"_kinds": {"days": {"type": "whole", "max": 9}}}),
        ({}, {"_kinds": {"days": {"type": "whole", "help": "How long"}}}),
        ({"keeps": {"tea": KEPT}}, {"keeps": {"tea": KEPT | {"recorded_by": "owner"}}}),
        ({"motto": "a"}, {"motto": ""}),
        (
            {"_kinds": {"days": {"type": "choice", "choices": CHOICES}}},
            {"_kinds": {"days": {"type": "choice", "choices": [*CHOICES, "z"]}}},
        ),
    ],
)
def test_a_change_that_leaves_the_text_alone_is_shown(old, new):
    before, after = rule(**DAYS | old), rule(**DAYS | new)
    (difference,) = Differ(TEXT).of(before, after).differences
    assert {mark for mark, _ in marks(difference.html)} == {"del", "ins"}
    assert [line[0] for line in rule_diff(before, after).splitlines()] == ["-", "+"]


def test_a_new_rule_is_laid_out_as_law_and_a_changed_table_keeps_its_columns():
    table = "| Item | Price |\n| --- | --- |\n| Rope | 3 |"
    assert "<td>Rope</td>" in Differ(TEXT).of(None, rule(text=table)).differences[-1].html
    (difference,) = Differ(TEXT).of(rule(text=table), rule(text=table.replace("3", "4"))).differences
    assert difference.style == "code" and marks(difference.html) == [("del", "3"), ("ins", "4")]


def test_matching_stops_at_its_budget_and_what_it_found_is_true(monkeypatch):
    letters = [chr(0x4E00 + at) for at in range(110)]
    old, new = letters * 100, [item for letter in letters for item in (letter, ".")] * 100
    compared, find = [], SequenceMatcher.find_longest_match

    def counting(matcher, alo, ahi, blo, bhi):
        compared.append(sum(len(matcher.b2j.get(item, ())) for item in matcher.a[alo:ahi]))
        return find(matcher, alo, ahi, blo, bhi)

    monkeypatch.setattr(SequenceMatcher, "find_longest_match", counting)
    runs = common_runs(old, new)
    assert sum(compared) <= MAX_COMPARISONS
    assert all(old[a : a + size] == new[b : b + size] for a, b, size in runs)


def test_a_page_of_diffs_ends_with_a_marked_cut():
    differ, before, after = Differ(TEXT), rule(text="a " * 20_000), rule(text="b " * 20_000)
    html = ["".join(each.html for each in differ.of(before, after).differences) for _ in range(100)]
    assert marks(html[0]) and "Too long to show" in html[-1]
    assert len("".join(html)) < 600_000
