"""Checks on the source text, made before Python's parser sees it.

They read tokens as Python 3.11 does, and refuse whatever versions of Python read differently.
"""

import re
from dataclasses import dataclass
from unicodedata import normalize

from nomic_ledger import letters

from .errors import Fault
from .meter import MAX_NESTING, MAX_SOURCE, MAX_TOKEN

# Listed by hand, since Unicode's categories change between versions.
HIDDEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    r"\u2028-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0e\ufeff\uffa0\ufff0-\ufffb"
    r"\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
    | (?P<field>(?<=\.)\w*[^\x00-\x7f](?:\w|[^\x00-\x7f])*)
    | (?P<prefix>(?i:r[bft]|[bft]r|[rbftu])?)
      (?: (?P<triple>"{3}|'{3}) (?P<long>(?:[^\\]|\\.)*?) (?P=triple)
        | (?!"{3}|'{3}) (?P<quote>["']) (?P<short>(?:[^\\\n]|\\.)*?) (?P=quote) )
    | (?P<name>[A-Za-z_]\w*)
    | (?P<number>\.?\d(?:[eE][-+]\d|[\w.])*)
    | [=!<>]= | [^ \t\n]""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_NUMBER = re.compile(r"(?P<digits>[\d_]*\.?[\d_]*)(?P<exponent>[eE][-+]?\d\d?)?")
_ESCAPE = re.compile(r"""\\([\n\\'"nrt]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})?""")
_BRACE = re.compile(r"\{\{|\}\}|[{}]")
_FIELD_END = re.compile(r"(?:![rs])?(?=[:}])")
_PLAIN_FORMAT = re.compile(r"[^{}\\\n]*")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
_UNCLOSED_FIELD = (
    "a { in this f-string is not closed; between { and }, use the other kind of quote, "
    "and no backslash or comment"
)


def checked_text(source: str, label: str) -> str:
    """Returns the source with plain line ends, or raises a Fault at the first thing that is refused."""
    if len(source) > MAX_SOURCE:
        raise Fault(label, 1, f"the code is longer than {MAX_SOURCE:,} characters; split it between rules")
    source = source.replace("\r\n", "\n")
    if hidden := HIDDEN.search(source):
        raise Fault(label, 1 + source.count("\n", 0, hidden.start()), hidden_message(hidden[0]))
    _TokenChecker(label, source, 1).code(0, in_field=False)
    return source


def hidden_message(character: str) -> str:
    return f"the character U+{ord(character):04X} is hidden or changes the direction of text; remove it"


@dataclass
class _TokenChecker:
    """Checks the tokens of some code, or of the inside of an f-string."""

    label: str
    text: str
    first_line: int

    def line(self, offset: int) -> int:
        return self.first_line + self.text.count("\n", 0, offset)

    def fault(self, offset: int, message: str) -> Fault:
        return Fault(self.label, self.line(offset), message)

    def code(self, start: int, in_field: bool) -> int:
        """Checks code to the end of the text, or to the end of an f-string's expression."""
        opened: list[re.Match[str]] = []
        for token in TOKEN.finditer(self.text, start):
            word, at = token[0], token.start()
            if in_field and ("\\" in word or token["comment"]):
                break
            if in_field and not opened:
                if word in ("}", ":", "!"):
                    return at
                if word in ("=", "for", "*"):
                    self._bare_in_field(word, start, at)
            if word in CLOSERS:
                opened.append(token)
                if len(opened) > MAX_NESTING:
                    raise self.fault(at, f"brackets are nested more than {MAX_NESTING} deep")
            elif word in (")", "]", "}"):
                if not opened or CLOSERS[opened.pop()[0]] != word:
                    raise self.fault(at, f"this {word} does not match an opening bracket")
            else:
                self._token(token)
        if in_field:
            raise self.fault(start, _UNCLOSED_FIELD)
        if opened:
            raise self.fault(opened[-1].start(), f"this {opened[-1][0]} is never closed")
        return len(self.text)

    def _bare_in_field(self, word: str, start: int, at: int) -> None:
        if word != "*" or not self.text[start:at].strip():
            raise self.fault(at, f"{word} cannot stand here in an f-string")

    def _token(self, token: re.Match[str]) -> None:
        word, at = token[0], token.start()
        if token["triple"] or token["quote"]:
            self._string(token)
        elif token["comment"]:
            return
        elif token["field"]:
            self._field_name(word, at)
        elif len(word) > MAX_TOKEN:
            raise self.fault(at, f"a name or number may have at most {MAX_TOKEN} characters")
        elif token["number"]:
            self._number(word, at)
        elif word in ("'", '"'):
            raise self.fault(at, "this text has no closing quote")
        elif not word.isascii():
            raise self.fault(at, f"the character U+{ord(word):04X} may stand only in text or a comment")

    def _field_name(self, word: str, at: int) -> None:
        """Checks a name after a dot. It may be in any script that every Python reads as it is written."""
        if len(word) > MAX_TOKEN or not letters.is_identifier(word) or normalize("NFKC", word) != word:
            raise self.fault(
                at, "a field's name is a short word of letters, digits and _, in their usual forms"
            )

    def _number(self, word: str, at: int) -> None:
        number = _NUMBER.fullmatch(word)
        if number is None:
            raise self.fault(at, f"{word} is not a number that rule code knows; write one like 12 or 1.5")
        # Up to 15 digits, the float that Python's parser makes still tells which digits were written.
        significant = number["digits"].replace("_", "").replace(".", "").strip("0")
        if ("." in word or number["exponent"]) and len(significant) > 15:
            raise self.fault(at, "a decimal may have at most 15 significant digits; write a division")

    def _string(self, token: re.Match[str]) -> None:
        prefix, group = token["prefix"].lower(), "long" if token["triple"] else "short"
        if "b" in prefix or "t" in prefix:
            raise self.fault(token.start(), f"text cannot have the prefix {prefix}")
        if "r" not in prefix:
            for escape in _ESCAPE.finditer(self.text, *token.span(group)):
                if not escape[1]:
                    raise self.fault(escape.start(), r"this escape is not known; for a backslash, write \\")
        if "f" in prefix:
            _TokenChecker(self.label, token[group], self.line(token.start())).fields()

    def fields(self) -> None:
        """Checks the inside of an f-string."""
        at = 0
        while brace := _BRACE.search(self.text, at):
            if brace[0] == "}":
                raise self.fault(brace.start(), "a single } in an f-string must be written }}")
            at = self._field(brace.end(), nested=False) if brace[0] == "{" else brace.end()

    def _field(self, start: int, nested: bool) -> int:
        end = _FIELD_END.match(self.text, self.code(start, in_field=True))
        if end is None:
            raise self.fault(start, "in an f-string, ! must be followed by r or s, and then : or }")
        at = end.end()
        if self.text[at] == ":" and not nested:
            while (plain := _PLAIN_FORMAT.match(self.text, at)) and self.text.startswith("{", plain.end()):
                if self.text.startswith("{{", plain.end()):
                    raise self.fault(start, "a format cannot contain {{")
                at = self._field(plain.end() + 1, nested=True)
            at = plain.end() if plain else at
        if not self.text.startswith("}", at):
            raise self.fault(start, _UNCLOSED_FIELD)
        return at + 1
