"""Reading comments and issues: what is a command, what is a slip, and what is talk."""
# ruff: noqa: RUF001

import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomic_ledger.forge.commands.lines import Approval, Draft, Offered, Slip
from nomic_ledger.forge.commands.reading import commands_in
from nomic_ledger.forge.hosts.port import Account, Post

FILE = "---\nmove: join\nname: Di\n---\n"
OFFERED = Offered(["judge", "confirm", "act", "agree", "vote", "vote-as"], ["FOR", "AGAINST"])
FOR = {"move": "vote", "vote": "for"}
GOLDEN = Path(__file__).parent.parent / "golden"
WROTE = "On 2 Jan 2025, at 09:00, referee ***@***.***> wrote:"
OUTLOOK = "From: Cy ***@***.***>\nSent: 2 January 2025 09:00\nTo: keeper/game\nSubject: Re: Tea\n\n"


def commands(body, comment=1, title=""):
    return commands_in(Post(1, comment, Account(1, "ada"), body, "", title=title), OFFERED)


def read(body, comment=1, title=""):
    def plain(command):
        if isinstance(command, Draft):
            move = command.read()
            rest = command.words or move.body.strip()
            return {"move": move.kind, **move.fields} | ({"": rest} if rest else {})
        return (command.command, command.code) if isinstance(command, Approval) else command.example

    return [plain(each) for each in commands(body, comment, title) if not getattr(each, "needs_move", "")]


VOTES_FOR = [
    "/vote for",
    "\r\n\r\n  /VOTE   for .  \r\n",
    "`/vote for`.",
    "/vote\N{NO-BREAK SPACE}for",
    "\u200b/vote for",
    "**/vote for**",
    "_/vote for_",
    "- /vote for",
    "<div>/vote for<br></div>",
    "/vote for! 🎉",
    "/vote for\n" * 50,
    "Great idea!\n/vote for",
    "Hello all,\n\nMy vote:\n/vote for\n\nBest regards,\nAda",
    "Data: we lost 3 of 5.\nDo: better.\n/vote for",
    "The vote closes on 2025-01-09 at 10:00, so here it is:\n/vote for",
    "> Voting is open on proposal 1\r\n\r\n/vote for\r\n",
    "> Reply with `/vote FOR` or `/vote AGAINST`.\n/vote for",
    "/vote for\n> /vote against",
    "/vote for\n\n```\n/vote against\n```",
    "<blockquote>\n\n/vote against\n\n</blockquote>\n\n/vote for",
    "/vote for\n\n-- \nAda, ada@example.org\n\n/vote against",
    f"{WROTE}\n\n> /vote against\n\n/vote for",
    f"/vote for\n\n{WROTE}\n\n/vote against",
    "/vote for\n\nOn Thu, Jan 2, 2025 at 9:00 AM Cy Fictional <\ncy@example.org> wrote:\n\n/vote against",
    "/vote for\n\nAm 02.01.2025 um 09:00 schrieb Cy:\n\n/vote against",
    "/vote for\n\nчт, 2 янв. 2025 г. в 09:00, Cy <cy@example.org>:\n\n/vote against",
    f"/vote for\n\nGet Outlook for iOS\n{'_' * 32}\n{OUTLOOK}/vote against",
    "/vote for\n\n-----Original Message-----\n/vote against",
    "/vote for\n\nVon: Cy\nGesendet: Donnerstag\nAn: keeper/game\nBetreff: Tee\n\n/vote against",
    "/vote for\n\nLähettäjä: Cy <cy@example.org>\nLähetetty: torstai\nAihe: Tee\n\n/vote against",
    f"/vote forSent from my iPhone{WROTE}\r\n/vote against",
    f"/vote for{WROTE}\ufeffReply with /vote against",
    f"/vote forAda{WROTE}",
    f"Great idea!/vote forSent from my iPhone{WROTE}",
    "/vote forSent from my iPad",
    "/vote for-------- Original message --------From: Cy ***@***.***> Date: 02/01/2025 09:00\n/vote against",
    "/vote for\n\n---- Replied Message ----\n| From | Cy ***@***.***> |\n/vote against",
    "/vote for\n\nOn 2 Jan 2025, Cy wrote:\n\nNo.\n\n/vote against",
    "Mail: bo@example.org\nPhone: none\n/vote for",
    "/vote **for**",
    "I like the <code> tag\n/vote for",
    "Use <!-- sparingly\n\n/vote for",
    "@bo my 2027 answer:\n\n/vote for",
    "/vote for, since it is fair",
    "/vote for\n\n---- On Thu, 02 Jan 2025 09:00:00 +0000 Cy ***@***.***> wrote ---\n\n/vote against",
    '/vote for\n<span class="email-hidden-toggle">…</span><div class="email-hidden-reply">\n/vote against',
    "/vote forVon meinem iPhone gesendetAm 02.01.2025 um 09:00 schrieb referee ***@***.***>:",
    "/vote forEnvoyé de mon iPhoneLe 2 janv. 2025 à 09:00, referee ***@***.***> a écrit :",
    "/vote forEnviado do meu iPhoneEm 2 de jan. de 2025, à(s) 09:00, referee ***@***.***> escreveu:",
    "/vote foriPhoneから送信2025/01/02 9:00、referee ***@***.***>のメール:",
    "/vote for发自我的iPhone在 2025年1月2日，09:00，referee ***@***.***> 写道：",
]


@pytest.mark.parametrize("body", VOTES_FOR)
def test_a_line_of_the_senders_own_counts_however_it_is_typed_or_mailed(body):
    assert read(body) == [FOR]


@pytest.mark.parametrize(
    "body",
    [
        "",
        "Thanks for this.",
        "That is what the rule is\nfor.",
        "I might.\n\n> /vote for",
        "`/vote for` is the line",
        "Just send `/vote for`",
        "/shrug",
        "/usr/bin/env",
        "    /vote against\n\nis the line that you wanted, Cy.",
        "Like so:\n\n```\n/vote for\n```",
        "I disagree.\n-- \nAda\n/vote for",
        f"I disagree.\n\n{OUTLOOK}/vote for",
        f"NoSent from my iPhone{WROTE}\r\n/vote for",
    ],
)
def test_talk_quotations_signatures_and_examples_get_nothing(body):
    assert read(body) == []


@pytest.mark.parametrize(
    "body",
    [
        "FOR",
        "For!\n\nSent from my iPhone",
        f"FOR{WROTE}",
        "For, since it is only fair.",
        "I vote for this.",
        "vote: for",
        "/for",
        "\\vote for",
        "/ vote for",
        '"/vote for"',
        "Great idea! /vote for",
        "```\n/vote for\n```",
        "    /vote for",
        "    /vote for\nThanks",
        "Nice one.\n```\n/vote for\n```",
        "Great idea!\n--\n/vote for",
        "Great idea! /vote for Thanks",
        "`/vote for`\n\nis what you wanted.",
        "Cy wrote:\n\nYes.\n\n/vote for",
        "For example:\n\n/vote for",
        "Fine by me.\n\nBest regards,\nAda\n\n/vote for",
        "Sent from my iPhone\n\n/vote for",
    ],
)
def test_what_may_be_a_vote_is_not_cast_and_gets_the_line_to_send(body):
    assert read(body) == ["/vote for"]


def test_several_votes_among_their_reasons_and_in_a_reply_that_lost_its_line_breaks():
    both = [FOR | {"proposal": "1"}, {"move": "vote", "proposal": "2", "vote": "AGAINST"}]
    assert read("/vote 1 for\nIt is only fair.\n/vote 2 AGAINST\nIt costs too much.") == both
    assert read(f"/vote 1 for/vote 2 AGAINSTSent from my iPhone{WROTE}") == both


@pytest.mark.parametrize("width", range(44, 100, 4))
@pytest.mark.parametrize("quote", ["", '"'])
def test_a_wrapped_value_is_read_whole_or_refused_with_a_line_that_is(width, quote):
    reason = "I am away until the end of March, and then Bo and I will be at sea for 3 more weeks or so"
    [first] = read(textwrap.fill(f"/move leave reason={quote}{reason}{quote} until=May", width))
    whole = {"move": "leave", "reason": reason, "until": "May"}
    assert first == whole or (not quote and isinstance(first, str))
    if isinstance(first, str):
        assert read(first) == [whole]


def test_a_value_never_swallows_a_signature():
    away = [{"move": "leave", "reason": "I am away"}]
    assert read(f"/move leave reason=I am awaySent from my iPhone{WROTE}") == away
    assert read(f'/move leave reason="I am away"Ada{WROTE}') == away
    assert read("/move leave reason=I am away\n\nAda") == away
    for words in ("McKay took my iPad", '"Sent from my iPhone"'):
        assert read(f"/move leave reason={words}") == [{"move": "leave", "reason": words.strip('"')}]
    assert isinstance(commands(f"/move leave reason=I am awayAda{WROTE}")[0], Slip)


@pytest.mark.parametrize("width", [30, 50, 72, 76, 1000])
def test_none_of_the_referees_words_is_a_move_when_it_is_quoted_back(width):
    for path in GOLDEN.iterdir():
        said = path.read_text(encoding="utf-8")
        for text in (said, said.replace("`", "")):
            lines = [part for line in text.splitlines() for part in textwrap.wrap(line, width) or [""]]
            marked, bare = "\n".join(f"> {line}" for line in lines), "\n".join(lines)
            for quoted in (marked, f"{WROTE}\n{bare}", OUTLOOK + bare):
                assert read(f"Thanks.\n\n{quoted}") == [], path.name
            assert all(isinstance(each, Slip) for each in commands(f"Thanks.\n\n{bare}")), path.name


def test_a_games_own_moves_and_acts():
    assert read("/judge case=2\n/agree 12\n/vote as bo\n/vote 7 as bo\n/roll 2d6 + 1 to hit") == [
        {"move": "judge", "case": "2"},
        {"move": "agree", "": "12"},
        {"move": "vote-as", "": "bo"},
        {"move": "vote-as", "": "7 bo"},
        {"move": "act", "roll": "2d6 + 1", "": "to hit"},
    ]
    assert read("/act I sell Bo wood: wood -3, coins +2d6, bag Axe -1, mood = glad, @bo wood +3, rule 4") == [
        {"move": "act", "add": {"wood": "-3", "coins": "2d6", "bag": {"Axe": "-1"}}, "set": {"mood": "glad"}}
        | {"rule": "4", "changes": [{"player": "bo", "add": {"wood": "3"}}], "": "I sell Bo wood"}
    ]
    assert read("/act I say: hello") == [{"move": "act", "": "I say: hello"}]
    for unclear in ("/act I sell: wood -3, and so on", "/act wood -3", "/act x: wood -1, wood -2", "/roll"):
        assert isinstance(commands(unclear)[0], Slip)


def test_an_issue_from_a_form_names_its_draft_and_an_empty_one_is_answered():
    fenced = f"```\n{FILE}```\n\n<!-- draft: players/di/join-1.md -->\n"
    for body in (fenced, f"Paste your move here, in place of this line.\n{fenced}"):
        assert commands(body, None) == [Draft(FILE, path="players/di/join-1.md")]
    for title in ("Proposal: Tea", "ada: vote tea", "/vote 1 for"):
        assert isinstance(commands("", None, title)[0], Slip)
    assert (
        commands("", None, "Question: what is a quorum?")
        == commands("Shall we?", None, "Proposal: Tea")
        == []
    )
    assert read("/propose\n\nRepeal Rule 3.", None, "Less") == [
        {"move": "propose", "title": "Less", "": "Repeal Rule 3."}
    ]


def test_each_kind_of_line():
    assert read(
        "/vote 12 for\n\n/vote 3 No change weight=2\n/vote 5\n/Accept AB12cd34.\n/confirm `ab12cd34`"
    ) == [
        {"move": "vote", "proposal": "12", "vote": "for"},
        {"move": "vote", "proposal": "3", "vote": "No change", "weight": "2"},
        {"move": "vote", "vote": "5"},
        ("accept", "ab12cd34"),
        ("confirm", "ab12cd34"),
    ]
    assert read('/move Judge Case=2 why=It\'s plain, #1: no a="x=1." b=“y z” c=.') == [
        {"move": "judge", "case": "2", "why": "It's plain, #1: no", "a": "x=1.", "b": "y z", "c": ""}
    ]


@pytest.mark.parametrize(
    ("body", "example"),
    [
        ("/vtoe for", "/vote for"),
        ("/acept ab12cd34", "/accept ab12cd34"),
        ("/judeg case=2", "/judge case=2"),
        ("/vote #12 for", "/vote PROPOSAL-NUMBER for"),
        ("/accept", "/accept CODE"),
        ("/move", "/move NAME KEY=VALUE"),
        ("/move judge a=1 a=2", '/move NAME KEY="VALUE"'),
    ],
)
def test_a_slip_comes_with_the_line_to_send(body, example):
    assert read(body) == [example]


def test_a_comment_is_read_only_up_to_its_limit():
    found = commands("".join(f"/vote {number} for\n" for number in range(4000)))
    assert len(found) == 51 and isinstance(found[-1], Slip)


@pytest.mark.parametrize(
    "body",
    [FILE, FILE.replace("\n", "\r\n"), f"\n```yaml\n{FILE}```\n\nThanks", f"~~~\n{FILE}~~~", f"```\n{FILE}"],
)
def test_an_issue_holds_a_move_file_bare_or_fenced(body):
    assert commands(body, None) == [Draft(FILE)]


def test_a_longer_fence_holds_a_shorter_one_and_a_quoted_example_is_talk():
    inner = f"{FILE}\n```\ncode\n```\n"
    assert commands(f"````\n{inner}````", None) == [Draft(inner)]
    assert read(f"Would this work?\n\n```\n{FILE}```", None) == read("---\nA rule above", None) == []


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=["C", "Z"], exclude_characters='"'), min_size=1, max_size=30))
def test_a_value_in_quotation_marks_reaches_the_file_as_it_was_typed(value):
    assert read(f'/move say words="{value}" to=bo') == [{"move": "say", "words": value, "to": "bo"}]
