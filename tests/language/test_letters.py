"""`letters` gives Python 3.11's answers on every Python."""

import hashlib
import random
import re
import unicodedata

import pytest

from nomic_ledger import letters

PYTHONS = {
    letters.lower: str.lower,
    letters.upper: str.upper,
    letters.capitalize: str.capitalize,
    letters.title: str.title,
    letters.nfc: lambda text: unicodedata.normalize("NFC", text),
    letters.is_alpha: str.isalpha,
    letters.is_alnum: str.isalnum,
    letters.is_decimal: str.isdecimal,
    letters.is_identifier: str.isidentifier,
}
# Characters with special cases, and some that Unicode 15, 16 or 17 added or changed.
AWKWARD = (
    "aZ1_ .'ΣΣΣßİǅŉée\u0301\u0323\u0345\u02b0\u1100\u1161\u200d\u30fb\u0264\u019b\u0295\u10fc\ua7cb\u0897"
    "\U00031350\U0001171e\U00011f50\U00010d50\U00010d70\U000105d2\u0307\U000105c9\U0001e08f"
)


def samples():
    dice = random.Random(14)
    yield ""
    yield from map(chr, range(0x2200))
    yield from map(chr, range(0x2200, 0x32400, 29))
    yield from ("".join(dice.choices(AWKWARD, k=dice.randint(1, 5))) for _ in range(6000))


@pytest.mark.skipif(unicodedata.unidata_version != "14.0.0", reason="Only Python 3.11 has Unicode 14")
def test_each_function_agrees_with_python_3_11():
    for text in samples():
        assert [ours(text) for ours in PYTHONS] == [theirs(text) for theirs in PYTHONS.values()], ascii(text)
        assert list(map(letters.category, text)) == list(map(unicodedata.category, text))


def test_every_python_gives_the_same_answers():
    answers = [
        (
            [ours(text) for ours in PYTHONS],
            [word.span() for word in re.finditer(r"\d|\w+", letters.masked(text))],
        )
        for text in samples()
    ]
    assert hashlib.sha256(ascii(answers).encode()).hexdigest()[:16] == "d4d0e15d6a8ee98a"


def test_a_letter_newer_than_unicode_14_is_no_letter():
    assert not letters.is_alpha("\U00031350")
    assert letters.upper("\u0264") == "\u0264"
    assert letters.masked("é\U00031350") == "é\ufffd"
