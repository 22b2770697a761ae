"""Digests, redaction and hidden characters."""

import pytest

from nomic_ledger.moves import MAX_FILE_BYTES, digest, hidden_character, read_move, without_body


def test_the_digest_is_fixed_for_good():
    # The published SHA-256 of "abc".
    assert digest(b"abc") == "ba7816bf8f01cfea414140de5dae2223"


@pytest.mark.parametrize("lines", [3, 249_000, 250_001, 900_000])
def test_converted_line_ends_change_nothing_at_any_size(lines):
    unix = b"---\nmove: join\n---\n" + b"a\n" * lines
    windows = b"\xef\xbb\xbf" + unix.replace(b"\n", b"\r\n")
    one, other = (read_move("players/a/b.md", data[: MAX_FILE_BYTES + 1]) for data in (unix, windows))
    assert one == other
    assert bool(one.problems) == (lines > 250_000)


def test_any_other_edit_changes_the_digest():
    assert len({digest(data) for data in (b"a\n", b"a", b"a \n", b"A\n", b"a\n\n")}) == 5


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"---\na: b\n---\nRude\n---\nwords\n", b"---\na: b\n---\n"),
        (b"\xef\xbb\xbf---\r\na: b\r\n---\r\n\xff", b"\xef\xbb\xbf---\r\na: b\r\n---\r\n"),
        (b"# Rude\n---\na: |\n  ---\n ---\nwords", b"---\na: |\n  ---\n ---\n"),
        (b"Rude words", b""),
        (b"---\na: b\nRude words", b""),
    ],
)
def test_without_body(data, expected):
    assert without_body(data) == expected
    assert without_body(expected) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\u202eb\u200b", "U+202E"),
        ("\x1b[31m", "U+001B"),
        ("a\rb", "U+000D"),
        ("fo\u200dr", "U+200D"),
        ("a\U000e0041", "U+E0041"),
        ("😀" + "\ufe01" * 9, "U+FE01"),
        ("a\tb\r\nc\xa0", None),
        ("🏳\ufe0f\u200d🌈 ❤\ufe0f #\ufe0f\u20e3 می\u200cشود", None),
        ("🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", None),
    ],
)
def test_hidden_character(text, expected):
    assert hidden_character(text) == expected
