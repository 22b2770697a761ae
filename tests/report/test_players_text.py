"""A rule reads as it was written, on the site and on GitHub."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomic_ledger.game.rules.layout import unwrapped
from nomic_ledger.markdown import escaping
from report.reading import GITHUB, TEXT, Seen, on_github, on_the_site

everywhere = pytest.mark.parametrize("read", [on_the_site, on_github])

WORDS = [
    *("the", "Clerk", "pays", "coins.", "Rule", "3", "1,000", "würfeln", "Игрок", "規則", "قاعدة", "नियम।"),
    *(
        "2*3*4",
        "*",
        "**",
        "a*b",
        "x_1_2",
        "__init__",
        "_",
        "+",
        "-",
        "--",
        "=",
        "<",
        ">",
        "<b>",
        "</b>",
        "~~no~~",
    ),
    *(
        "$5",
        "$x$",
        "&",
        "&amp;",
        "&#10;",
        "\\",
        "\\*",
        "C:\\",
        "[1]",
        "[a](b)",
        "![a](b)",
        "{x}",
        "#5",
        "|",
        "!",
    ),
    *(
        "https://example.org/a_b#c",
        "www.example.org/~a",
        "2025-01-01",
        "12:00",
        "UTC",
        "note*",
        "`",
        "1)",
        "2.",
    ),
]
LABELS = [
    "",
    "",
    "",
    "1.",
    "3)",
    "07.",
    "(a)",
    "b)",
    "iv.",
    "2.1",
    "-",
    "*",
    "+",
    ">",
    "•",
    "§ 4",
    "ж)",
    "一、",
    "٣.",
]
LINES = st.tuples(
    st.sampled_from(["\n", "\n", "\n\n"]),
    st.sampled_from(["", "", "  ", "    ", "\t", " " * 8]),
    st.sampled_from(LABELS),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join),
).map(lambda line: "{}{}{} {}".format(*line))
PROSE = st.lists(LINES, min_size=1, max_size=8).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(PROSE)
def test_a_reader_sees_the_words_signs_and_labels_that_were_written_in_order(text):
    assert on_the_site(text).text.split() == text.split()
    assert on_github(text).text.split() == text.split()
    assert unwrapped(text).split() == text.split()


CLAUSES = """\
Each week the Clerk shall:

1) count the coins;
3) publish the count, if:
   (a) the market is open, and
       i. nobody objects;
   (c) it has changed;
- rest.
"""


@everywhere
def test_clauses_keep_their_labels_and_their_nesting(read):
    seen = read(CLAUSES)
    assert seen.lines == [
        (0, "Each week the Clerk shall:"),
        (0, "1) count the coins;"),
        (0, "3) publish the count, if:"),
        (1, "(a) the market is open, and"),
        (2, "i. nobody objects;"),
        (1, "(c) it has changed;"),
        (0, "- rest."),
    ]
    assert "ol" not in seen.tags


@everywhere
@pytest.mark.parametrize(
    "lines",
    [
        ["Rope costs 3", "Lamps cost 12"],
        ["A player may trade with any other player while the market is open.", "Nobody may trade on credit."],
        [
            "A player may trade with any other player while the market is open;",
            "no player may trade on credit.",
        ],
        ["第一条 玩家可以提出议案。", "第二条 玩家可以投票。"],
        ["а) игрок вносит предложение;", "в) игрок голосует."],  # noqa: RUF001
        ["Heading", "======="],
    ],
)
def test_a_line_for_each_clause_stays_so(read, lines):
    assert read("\n".join(lines)).lines == [(0, line) for line in lines]


@everywhere
def test_lines_that_an_editor_wrapped_are_joined(read):
    clause = (
        "1. Whoever voted LOYAL gains 1 loyalty, and their vote becomes that of a majority of the\n"
        "   Revolutionary Party. If the Party has no majority, it becomes that of the Secretary, who\n"
        "   has the last word."
    )
    assert read(f"{clause}\n2. The votes are counted.").lines == [
        (0, " ".join(clause.split())),
        (0, "2. The votes are counted."),
    ]


@everywhere
def test_a_table_keeps_every_cell(read):
    seen = read(
        "Prices:\n| Item | Price |\n| --- | ---: |\n| Rope | 2*3*4 | a spare |\n| `a\\|b` |\nAll in coins."
    )
    assert seen.tags.count("tr") == 3
    assert [text for _, text in seen.lines] == [
        "Prices:",
        "Item Price",
        "Rope 2*3*4 a spare",
        "a|b",
        "All in coins.",
    ]


@everywhere
@pytest.mark.parametrize(
    ("before", "block", "after"),
    [
        ("The board:\n```\n", " *a*  b\n\n1. <c>", "\n```\nEnd."),
        ("~~~\n", "```\n x\n```", "\n~~~"),
        ("", "    Item  Price\n    Rope  3", "\n\nIn coins."),
        ("Prices:\n\n", "Item    Price\nRope        3", ""),
        ("", "+---+---+\n| x | o |\n| o | x |\n+---+---+", ""),
    ],
)
def test_a_block_keeps_its_spaces(read, before, block, after):
    seen = read(before + block + after)
    assert seen.tags.count("pre") == 1
    assert f"\n{block}" in seen.text


@everywhere
def test_plain_markup_still_works(read):
    address = "https://example.org/wiki/Peter_Suber_(writer)#Nomic"
    seen = read(f"## Terms\n**Never** *ever* use `a*b`, [this](https://example.org/x) (or {address}).")
    assert [text for _, text in seen.lines] == ["Terms", f"Never ever use a*b, this (or {address})."]
    assert [tag for tag in seen.tags if tag in ("strong", "em", "code", "h2")] == [
        "strong",
        "strong",
        "em",
        "code",
    ]
    assert [link.replace("%28", "(").replace("%29", ")") for link in seen.links] == [
        "https://example.org/x",
        address,
    ]


def test_a_time_in_a_rule_is_not_put_in_the_readers_zone():
    assert "<time" not in TEXT.rule_prose("The game ends at 2030-01-01 00:00 UTC.", "1")


PIECES = [
    *"`*_[]()<>!\\&#|~-+=:\n\n \t",
    "```",
    "<b>",
    "&lt;",
    "&#10;",
    "a",
    "1.",
    "http://x",
    "javascript:x",
    "](",
]
AWKWARD = st.lists(
    st.sampled_from([*PIECES, "    ", "|-|-|\n", "**", "[a](http://x)", "www."]), max_size=25
).map("".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(AWKWARD)
def test_any_line_reads_back_as_itself(text):
    seen = Seen(GITHUB.render(escaping.inline(text)))
    assert set(seen.tags) <= {"p"}
    assert seen.text.strip() == " ".join(text.split())


@settings(derandomize=True, max_examples=200, deadline=None)
@given(AWKWARD)
def test_any_prose_is_inert_and_stays_in_its_quote(text):
    html = GITHUB.render(f"{escaping.quoted_prose(text)}\n\nThe page goes on.")
    assert html.endswith("</blockquote>\n<p>The page goes on.</p>\n")
    for seen in (Seen(html), on_the_site(text)):
        assert not {"b", "img", "h1", "h2", "hr", "ol"} & set(seen.tags)
        assert all(re.match("https?://|mailto:", link) for link in seen.links)


@pytest.mark.parametrize("address", ["https://example.org/Peter_Suber#Nomic", "https://example.org/?a=1&b=2"])
def test_an_address_in_a_line_has_no_backslash(address):
    assert escaping.inline(f"See {address}") == f"See {address}"


def test_an_address_that_needs_a_backslash_is_no_link_for_github():
    assert escaping.inline("https://example.org/~ada") == "https\\://example.org/\\~ada"


@pytest.mark.parametrize(
    "unit", ["*", "*a ", "&amp;", "\N{GRINNING FACE}", "- a\n", "|a|\n|-|\n", "[", "`", "\n"]
)
def test_long_prose_is_cut_with_a_mark(unit):
    written = escaping.quoted_prose(f"a\n{unit * 20_000}a", 5_000)
    assert len(written.encode()) < 5_200
    assert written.endswith(escaping.CUT)
