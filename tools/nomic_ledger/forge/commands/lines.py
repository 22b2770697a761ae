"""What one line of a comment asks for, read from its text alone."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Literal, NamedTuple, TypeAlias

from nomic_ledger import letters
from nomic_ledger.forge.commands import acts
from nomic_ledger.game.state.errors import Unfit, quoted
from nomic_ledger.ledger.receipts import SOURCE
from nomic_ledger.moves import Move, clean_handle, read_move, write_move

WORDS = ("vote", "move", "accept", "confirm")
COMMAND = re.compile(r"/([^\s/]+)(?:\s+(.*))?")
KEY = re.compile(r"(?:^|\s)([^\s=\"“”']{1,60})=")
QUOTED = re.compile(r"\"([^\"]*)\"(?!\S)|[“„]([^“”]*)[”“](?!\S)|'([^']*)'(?!\S)")
AS_HANDLE = re.compile(r"/as[ \t]+@?([^\s/:]+):?(?:\s+<?(https?://[^\s<>]+)>?)?(?:\s+|$)", re.IGNORECASE)
AS_EXAMPLE = "/as HANDLE /vote for"


class Offered(NamedTuple):
    """What a game lets its players say."""

    moves: Collection[str] = ()
    votes: Collection[str] = ()


@dataclass(frozen=True)
class Draft:
    """The text of a move file that has no path yet."""

    text: str
    line: str | None = None  # the command that it was made from; None if it was sent as a file
    words: str = ""  # a value that was given without its key, as in `/agree 12`
    path: str | None = None  # what the form that wrote it calls it
    is_entered: bool = False  # with /as, for the player whom it names
    source: str = ""  # the link that came with /as

    def read(self) -> Move:
        """Returns it as a move, whose problems mean nothing until it has a path."""
        return read_move("", self.text.encode())


@dataclass(frozen=True)
class Approval:
    """`/accept CODE` or `/confirm CODE`."""

    command: Literal["accept", "confirm"]
    code: str
    line: str


@dataclass(frozen=True)
class Slip:
    """Something that was meant as a move, and cannot be read as one."""

    cause: str
    example: str  # the line to send, if there is one
    line: str
    needs_open_vote: bool = False  # anywhere but on an open proposal's thread, it is only talk
    needs_move: str = ""  # it is only talk, unless the rules offer this move by the time that it was sent

    @property
    def may_be_talk(self) -> bool:
        return self.needs_open_vote or bool(self.needs_move)


Command: TypeAlias = Draft | Approval | Slip


class Prefix(NamedTuple):
    """`/as HANDLE`, with which a clerk begins another player's move. A link to its source may follow."""

    handle: str  # as written
    source: str

    def __str__(self) -> str:
        return f"/as {self.handle} {self.source}".rstrip()

    def applied_to(self, command: Command | None) -> Command:
        """Returns the command as that player's."""
        if isinstance(command, Slip):
            example = command.example and f"{self} {command.example}"
            return Slip(command.cause, example, f"{self} {command.line}".rstrip())
        line = f"{self} {command.line or ''}".rstrip() if command else str(self)
        handle = clean_handle(self.handle)
        if not isinstance(command, Draft) or handle is None:
            return Slip(
                "/as takes a player's handle, a link if you like, and then their move.", AS_EXAMPLE, line
            )
        if self.source and not SOURCE.fullmatch(self.source):
            return Slip("The link is over 500 characters long, or has one that no address has.", "", line)
        stated, text = command.read().player, command.text
        if stated not in (None, handle):
            return Slip(f"This is a move by {quoted(str(stated))}, and /as names {handle}.", "", line)
        if stated is None:
            opening, _, rest = text.partition("\n") if text.startswith("---") else ("", "", text)
            text = f"{opening}\nplayer: {handle}\n{rest}".lstrip()
        return replace(command, text=text, line=command.line and line, is_entered=True, source=self.source)


def split_prefix(text: str) -> tuple[Prefix | None, str]:
    match = AS_HANDLE.match(text)
    return (Prefix(match[1], match[2] or ""), text[match.end() :]) if match else (None, text)


def read_command(line: str, offered: Offered) -> Command | None:
    """Returns what a line asks for, or None if it does not start with a slash and a word."""
    match = COMMAND.fullmatch(line)
    if match is None:
        return None
    word, rest = letters.lower(match[1]).removesuffix(":"), match[2] or ""
    if word == "move":
        return _move(line, rest)
    if word == "as" and word not in offered.moves:  # one that is well formed never gets here
        return Slip("/as takes a player's handle, and then their move.", AS_EXAMPLE, line)
    is_games_own = word in offered.moves and (not rest or "=" in rest)  # a game may have a move called accept
    if word in ("accept", "confirm") and not is_games_own:
        if len(rest.split()) != 1:
            return Slip(f"/{word} takes the code that the referee gave, and no more.", f"/{word} CODE", line)
        return Approval("accept" if word == "accept" else "confirm", rest.strip("`").lower(), line)
    if word in ("propose", "revise"):
        return Slip("A proposal needs an issue of its own, whose first line is /propose.", "", line)
    if "act" in offered.moves and (word == "act" or (word == "roll" and word not in offered.moves)):
        return _act(line, word, _unquoted(rest))
    if word == "vote" or word in offered.moves:
        return _named_move(line, word, rest, offered)
    if word in map(letters.lower, offered.votes):
        return Slip("A vote starts with /vote.", " ".join(["/vote", *rest.split()[:1], word]), line)
    meant = get_close_matches(word[:20], [*WORDS, *offered.moves], 1, 0.72)
    cause = f"There is no command {quoted(f'/{word}')}."
    if meant:
        return Slip(cause, f"/{meant[0]} {rest}".rstrip(), line)
    return Slip("This move was too new for the referee to know.", line, line, needs_move=word)


def _act(line: str, word: str, rest: str) -> Command:
    if not rest:
        return Slip(f"The line does not say what to {word}.", acts.EXAMPLES[word], line)
    try:
        return Draft(acts.roll_file(rest) if word == "roll" else acts.act_file(rest), line)
    except Unfit as unfit:
        return Slip(unfit.cause, acts.EXAMPLES[word], line)


def _named_move(line: str, name: str, rest: str, offered: Offered) -> Command:
    """Read a line that names its move. The name may be two words, as in `/vote 12 as bo`."""
    text, pairs = words_and_pairs(rest)
    words = text.split()
    place = 1 if words and words[0].isdecimal() else 0
    if words[place:] and (longer := f"{name}-{letters.lower(words[place])}") in offered.moves:
        return _draft(line, [("move", longer), *pairs], " ".join(words[:place] + words[place + 1 :]))
    return _vote(line, words, pairs) if name == "vote" else _draft(line, [("move", name), *pairs], text)


def _vote(line: str, words: list[str], pairs: list[tuple[str, str]]) -> Command:
    first, *others = [word.strip('*`"“”') for word in words] or [""]
    if first.startswith("#") and others:
        cause = "With a #, a number could be a thread's or a proposal's."
        return Slip(cause, f"/vote PROPOSAL-NUMBER {' '.join(others)}", line)
    if first.isascii() and first.isdecimal() and others:
        return _draft(line, [("move", "vote"), ("proposal", first), ("vote", " ".join(others)), *pairs])
    return _draft(line, [("move", "vote"), ("vote", " ".join([first, *others])), *pairs])


def _move(line: str, rest: str) -> Command:
    name, pairs = words_and_pairs(rest)
    if not name:
        return Slip("The line does not say which move it makes.", "/move NAME KEY=VALUE", line)
    return _draft(line, [("move", name), *pairs])


def _draft(line: str, pairs: list[tuple[str, str]], words: str = "") -> Command:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        cause = "The line gives one key twice. Put a value in quotation marks if it holds an = sign."
        return Slip(cause, '/move NAME KEY="VALUE"', line)
    return Draft(write_move(fields), line, _unquoted(words))


def _unquoted(value: str) -> str:
    return value[1:-1] if QUOTED.fullmatch(value) else value


def value_spans(text: str) -> list[tuple[str, int, int]]:
    """Returns each KEY= of a line, with where its value starts and ends. A value runs to the next key."""
    key, spans = KEY.search(text), []
    while key:
        in_quotes = QUOTED.match(text, key.end())
        following = KEY.search(text, in_quotes.end() if in_quotes else key.end())
        spans.append((letters.lower(key[1]), key.end(), following.start() if following else len(text)))
        key = following
    return spans


def words_and_pairs(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Returns the words before the first KEY=, and each key with its value."""
    pairs = [(key, _unquoted(text[start:end].strip())) for key, start, end in value_spans(text)]
    return KEY.split(text, maxsplit=1)[0].strip(), pairs
