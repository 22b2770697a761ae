"""Seeded random files. Set FUZZ_ROUNDS for a longer run."""

import json
import os
import random
from datetime import datetime

import pytest
import yaml

from nomic_ledger.moves import hidden_character, read_front_matter, read_move, without_body, write_move
from nomic_ledger.moves.document import read_simple
from nomic_ledger.moves.general import read_general

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "400"))
PIECES = [
    *" \n\t:#-'\"\\[]{},&*!|>%@`?~=.",
    *(" ", " ", " ", "\n", ": ", " #", " # ", "- ", "---", "...", "\n---\n", "  ", "\n\n", "\r\n", "!!str "),
    *("a", "word", "Rule 3", "null", "no", "007", "1.10", "12:30", "é", "投票", "😀", "\xa0", "\u2014"),
    *("some longer words to fold " * 2, "2025-01-08T00:00:00Z", "a@example.org", "a:b"),
]
CURLY = ["\u201c", "\u201d", "\u2018", "\u2019", "\xab", "\xbb"]
KEYS = ["title", "text", "code", "settings", "votes", "changes", "amend", "other", "n_1"]
SAMPLES = [
    b"---\nplayer: ada\nvote: for\nat: 2025-01-08 12:00 +01:00\n---\nWhy not.\n",
    b"# Tea\n---\ntitle: 'Rule #3'\nchanges:\n  - amend: 3  # c\n    settings: {a: 1, b: [x, \"y\"]}\n"
    b"  - run: |\n      if x:\n\n        y\n  - enact: A\n    text: b\n      c\n---\nBody\n",
    b"---\nmove: ballot\nemail: a@example.org\nvotes:\n\ttea: for\n\t3: >-\n\t\tagainst\n---\n",
]


def text(rng, pieces):
    return "".join(rng.choices(pieces, k=rng.choice([0, 1, 1, 2, 3, 5, 12, 40])))


def value(rng, pieces, depth=0):
    roll = rng.random()
    if depth < 3 and roll < 0.2:
        return [value(rng, pieces, depth + 1) for _ in range(rng.randrange(4))]
    if depth < 3 and roll < 0.4:
        keys = [
            rng.choice([*KEYS, " ".join(text(rng, pieces).lower().split())[:30].strip() or "k"])
            for _ in "abc"
        ]
        return {key: value(rng, pieces, depth + 1) for key in keys[: rng.randrange(4)]}
    return rng.choice([None, True, -7]) if roll > 0.9 else text(rng, pieces)


def mapping(rng, pieces):
    return {key: value(rng, pieces) for key in rng.sample(KEYS, rng.randrange(4))}


def as_text(value):
    if isinstance(value, dict):
        return {key: as_text(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [as_text(inner) for inner in value]
    if isinstance(value, datetime):
        return value.strftime("%Y-%m-%dT%H:%M:%SZ")
    return value if isinstance(value, str) else {None: "", True: "true", -7: "-7"}[value]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"allow_unicode": True, "indent": 4, "explicit_end": True},
        {"default_flow_style": None, "width": 30},
        {"default_flow_style": True, "allow_unicode": True},
        *({"default_style": style} for style in "\"'|>"),
    ],
    ids=str,
)
def test_what_yaml_writes_is_read_as_yaml_means_it(options):
    rng = random.Random(1)
    # Unescaped, a no-break space that leads a line or follows a colon is taken for a space.
    pieces = [piece for piece in PIECES if piece != "\xa0" or "allow_unicode" not in options]
    for _ in range(ROUNDS):
        fields = mapping(rng, pieces)
        if "changes" in fields:  # there, and only there, `- a:b` is taken for a slip
            fields["changes"] = [mapping(rng, pieces)]
        front = yaml.safe_dump(fields, **options)
        written, meant = f"---\n{front}---\nBody", as_text(yaml.safe_load(front))
        document = read_front_matter("a.md", written.encode())
        assert (document.problems, document.fields, document.body) == ([], meant, "Body"), written


def test_text_in_straight_quotes_is_never_repaired():
    rng = random.Random(6)
    for _ in range(ROUNDS * 2):
        meant = text(rng, PIECES + CURLY * 3 + [":"] * 9).replace("\r", "")
        quoted = json.dumps(meant, ensure_ascii=False)
        front = f"a: {quoted}\nb:\n  - {quoted}\nc:\n  {quoted}\nd: [{quoted}]"
        document = read_front_matter("a.md", f"---\n{front}\n---\n".encode())
        assert (document.fields, document.problems) == (
            {"a": meant, "b": [meant], "c": meant, "d": [meant]},
            [],
        )


def test_a_written_move_reads_back():
    rng = random.Random(2)
    for _ in range(ROUNDS * 3):
        fields, body = mapping(rng, PIECES + CURLY), "A" + text(rng, PIECES).replace("\r", "") + "z"
        written = write_move({"move": "join", **fields}, body)
        move = read_move("players/ada/a.md", written.encode())
        assert (move.problems, move.fields, move.body) == ([], as_text(fields), body), written
        assert as_text(yaml.safe_load(written.partition("\n---\n")[0] + "\n")) == {
            "move": "join",
            **move.fields,
        }


def test_a_written_move_is_tidy():
    fields = {"title": "Tea", "at": "2025-01-08T00:00:00Z", "changes": [{"amend": 3, "code": "a\n\tb \n"}]}
    assert write_move(fields, "Why.") == (
        "---\ntitle: Tea\nat: 2025-01-08T00:00:00Z\nchanges:\n"
        "  - amend: 3\n    code: |\n      a\n      \tb \n---\n\nWhy.\n"
    )


def test_the_fast_reading_agrees_with_the_general_one():
    rng = random.Random(3)
    taken = 0
    for _ in range(ROUNDS * 10):
        values = ("".join(rng.choices([*"aZ09_.,:+- #", "null"], k=rng.randint(1, 4))) for _ in "ab")
        values = (rng.choice(["{}", "{}", "'{}'"]).format(value) for value in values)
        front = "".join(f"{rng.choice([*KEYS, '_', 'a__b'])}: {value}\n" for value in values)
        written = f"---\n{front}---\n{text(rng, PIECES)}"
        if simple := read_simple(written):
            taken += 1
            assert simple == read_general("a.md", written), written
    assert taken > ROUNDS / 2


def damaged(rng):
    data = bytearray(rng.choice(SAMPLES))
    for _ in range(rng.choice([1, 1, 2, 4, 10])):
        start = rng.randrange(len(data) + 1)
        piece = rng.choice(
            [*PIECES, *CURLY, "", "", "\u202e", "\ufeff", "\x85", "\\u", "\\0", "\u3000"]
        ).encode()
        data[start : start + rng.choice([0, 0, 1, 5])] = rng.randbytes(1) if rng.random() < 0.05 else piece
    return bytes(data)


def texts(value):
    if isinstance(value, str):
        return [value]
    parts = [*value, *value.values()] if isinstance(value, dict) else value
    return [text for part in parts for text in texts(part)]


def test_a_damaged_file_gives_a_move_or_sound_problems():
    rng = random.Random(4)
    for _ in range(ROUNDS * 10):
        data = damaged(rng)
        path = rng.choice(["proposals/a/proposal.md", "players/ada/a.md", f"players/{text(rng, PIECES)}.md"])
        move = read_move(path, data)
        for problem in move.problems:
            said = f"{problem.cause} {problem.remedy}"
            assert 1 <= problem.line <= len(data.splitlines()) + 1, data
            assert problem.cause.endswith(".") and problem.remedy.endswith("."), data
            assert "a@example" not in said and "\n" not in said and not hidden_character(said), data
        blanked = without_body(data)
        assert without_body(blanked) == blanked, data
        if not move.problems:
            assert not any(map(hidden_character, texts(move.fields))), data
            redacted = read_move(path, blanked)
            assert (redacted.fields, redacted.body, redacted.problems) == (move.fields, "", []), data


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="needs libyaml to compare with")
def test_a_file_reads_alike_without_libyaml(monkeypatch):
    rng = random.Random(5)
    files = [damaged(rng) for _ in range(ROUNDS * 2)]
    quickly = [read_front_matter("a.md", data) for data in files]
    monkeypatch.setattr("nomic_ledger.moves.fields.LOADER", yaml.BaseLoader)
    assert [read_front_matter("a.md", data) for data in files] == quickly


def test_a_body_keeps_the_indent_of_its_first_line_and_a_field_may_have_any_name():
    fields, body = {"content": "a", "handler": "b", "self": "c"}, "    Rope  3\n\nIn coins."
    document = read_front_matter("a.md", write_move(fields, body).encode())
    assert (document.fields, document.body) == (fields, body)
