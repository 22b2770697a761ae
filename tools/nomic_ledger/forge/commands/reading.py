"""What a whole comment or issue asks for, in the shapes that people, forms and mail programs send."""

import re
from collections.abc import Iterator

from nomic_ledger import letters
from nomic_ledger.forge.commands.labels import LABEL
from nomic_ledger.forge.commands.lines import (
    KEY,
    QUOTED,
    WORDS,
    Approval,
    Command,
    Draft,
    Offered,
    Slip,
    read_command,
    split_prefix,
    value_spans,
)
from nomic_ledger.forge.commands.own_words import LONGEST_LINE, SEAM, OwnLine, own_words
from nomic_ledger.forge.hosts.port import Post
from nomic_ledger.moves import write_move

MAX_LINES = 50
MOST_LINES_TRIED = 200  # that start with a slash, whether or not they turn out to be commands
NARROWEST_WRAP = 40  # no mail program breaks a shorter line

FENCE = re.compile(r"^(`{3,}+|~{3,}+)[^`\n]*\n", re.MULTILINE)
MOVE_KEY = re.compile(r"^[ \t]{0,8}(?:move|title|votes?)[ \t]{0,8}:", re.MULTILINE | re.IGNORECASE | re.ASCII)
PROPOSE = re.compile(r"/propose(?=[:\s]|$):?[ \t]*\n*", re.IGNORECASE)
# What the site's forms put in an issue, beside the file.
DRAFT_NAME = re.compile(r"<!-- draft: (\S{1,240}) -->\s*\Z")
PASTE_HERE = "Paste your move here, in place of this line."
FORMS_TITLE = re.compile(r"(?:Proposal|Revision): .*|\S+: (?P<move>\S+)(?: \S+)?")

BULLET = re.compile(r"(?:[-*+•]|#{1,6}|\d{1,3}[.)])\s+")
WRAPPED = re.compile(r"(\*{1,3}|_{1,3}|`{1,2})(.+)\1")
IN_QUOTATION_MARKS = re.compile(r"[\"“„'«](.+)[\"”“'»]")
CHEER = re.compile(r"[\s!.\ufe0f\u2600-\u27bf\U0001f300-\U0001faff]{1,30}$")
GOES_ON = re.compile(r"@\w|[-+]?\d")
REASON = re.compile(r",? (?:because|since) .*", re.IGNORECASE)
LOST_BREAK = re.compile(rf"(?<=[^\s`\"“'(*_])(?=/(?:{'|'.join(WORDS)}) )", re.IGNORECASE)
MISTYPED_SLASH = re.compile(rf"(?:/\s+|[\\!.|]|//)((?:{'|'.join(WORDS)}) .*)", re.IGNORECASE)

TOO_LONG = f"A comment holds at most {MAX_LINES} commands, so it was not read from this line on."
WRAP = "This line may go on in the next one, so it is not clear where its last value ends."
RUN_TOGETHER = "Your mail program ran its lines together, so it is not clear where the last value ends."
WHOSE = "It is not clear whose move this is. Start it with /as and their handle, or send your own alone."
DOUBT = "This line may be an example, or part of a quotation or a signature. If you mean it, send it alone."


def commands_in(post: Post, offered: Offered) -> list[Command]:
    """Returns all that a post asks for, with a Slip for whatever was meant as a move and is unclear."""
    body = post.body.replace("\r\n", "\n").replace(PASTE_HERE, "").lstrip("\ufeff\u200b \t\n")
    if LABEL.match(body):
        return []
    prefix, rest = split_prefix(body)
    if whole := _read_whole(post, rest):
        return [prefix.applied_to(whole) if prefix else whole]
    commands: list[Command] = []
    for command in _read_lines(own_words(post.body).lines, offered):
        if len(commands) == MAX_LINES:
            commands.append(Slip(TOO_LONG, command.line or "", command.line or ""))
            break
        commands.append(command)
    commands = _without_repeats(commands)
    if all(isinstance(command, Slip) for command in commands):
        return commands or _read_title(post, body, offered)
    return [each for each in commands if not (isinstance(each, Slip) and each.may_be_talk)]


def _without_repeats(commands: list[Command]) -> list[Command]:
    """Drops all but the last of several equal lines, unless they are moves that can be made twice."""
    return [
        command
        for place, command in enumerate(commands, start=1)
        if command not in commands[place:] or (isinstance(command, Draft) and command.read().kind != "vote")
    ]


def _read_whole(post: Post, body: str) -> Command | None:
    """Returns the move that a whole post makes, if it is a move file or a proposal in its author's words."""
    name = DRAFT_NAME.search(body[-300:])
    text = body.rpartition("<!-- draft: ")[0] if name else body
    if name and (fence := FENCE.search(text)):
        text = text[fence.start() :]  # its sender may have written above it
    if file := _move_file(text):
        if name or post.comment is None:
            return Draft(file, path=name[1] if name else None)
        is_alone = body.rstrip().endswith(("---", "```"))
        return Slip("A move's file goes in a new issue, and not in a comment.", "", "") if is_alone else None
    if post.comment is None and (start := PROPOSE.match(body)):
        return Draft(write_move({"move": "propose", "title": post.title}, body[start.end() :]))
    return None


def _move_file(body: str) -> str | None:
    """Returns the move file that a body starts with, if any. Text after a closing fence is a signature."""
    if fence := FENCE.match(body):
        closing = re.compile(rf"^{fence[1]}{fence[1][0]}*[ \t]*$", re.MULTILINE)
        body = closing.split(body[fence.end() :], maxsplit=1)[0].lstrip("\n")
    looks_like_one = body.startswith(("---", "move:")) or (fence and MOVE_KEY.match(body))
    return body.rstrip() + "\n" if looks_like_one and MOVE_KEY.search(body) else None


def _read_title(post: Post, body: str, offered: Offered) -> list[Command]:
    """Returns a Slip if an issue's text makes no move, and its title shows that one was meant."""
    title = FORMS_TITLE.fullmatch(post.title)
    is_forms = title and (title["move"] is None or title["move"] in offered.moves)
    if (is_forms and not body) or PASTE_HERE in post.body or DRAFT_NAME.search(body[-300:]):
        cause = "This holds no move. Press Copy in the form, and paste that into a new issue."
        return [Slip(cause, "", "")] if post.comment is None else []
    if PROPOSE.match(post.title):
        return [
            Slip("A proposal's title is the issue's, and its text starts with this line.", "/propose", "")
        ]
    if isinstance(read_command(post.title, offered), Draft):
        return [Slip("A move goes in an issue's text, and not in its title.", post.title, post.title)]
    return []


def _read_lines(lines: list[OwnLine], offered: Offered) -> Iterator[Command]:
    lines = [
        line._replace(text=part)
        for line in lines
        for part in (LOST_BREAK.split(line.text) if line.is_joined else [line.text])
    ]
    lines, first_to_wrap = _with_prefixes_joined(lines)
    has_talk = any(line.text and not _bare(line.text).startswith("/") for line in lines)
    place = slashes = 0
    while place < len(lines):
        if (slashes := slashes + lines[place].text.startswith("/")) > MOST_LINES_TRIED:
            yield Slip(TOO_LONG, "", lines[place].text)
            return
        line, above = lines[place], lines[place - 1].text if place else ""
        (prefix, text), place = split_prefix(_bare(line.text)), place + 1
        command = read_command(_tidied(text), offered) if text.startswith("/") else None
        if command is None or (isinstance(command, Slip) and command.needs_move):
            slip = command or (_near_miss(text, offered, bool(prefix) or not above) if text else None)
            if not line.is_doubtful and (found := prefix.applied_to(slip) if prefix else slip):
                yield found
            continue
        is_example = (has_talk and "`/" in line.text[:8]) or (above.endswith(",") and "/vote" in above)
        text, place, is_whole = _with_wrapped_lines(text, lines, place)
        if line.is_joined:
            text, is_whole = _without_joined_lines(text)
        if line.is_doubtful or is_example:
            command = Slip(DOUBT, _tidied(text), text)
        elif not is_whole:
            command = Slip(RUN_TOGETHER if line.is_joined else WRAP, _with_last_value_quoted(text), text)
        elif prefix is None and place > first_to_wrap:
            command = Slip(WHOSE, "", text)
        else:
            command = read_command(_tidied(text), offered)
        if command := prefix.applied_to(command) if prefix else command:
            yield command


def _with_prefixes_joined(lines: list[OwnLine]) -> tuple[list[OwnLine], int]:
    """Join each `/as HANDLE` that stands alone to what follows. Also gives the place of the first of them."""
    joined, first, is_alone = list[OwnLine](), len(lines), False
    for line in lines:
        if not is_alone:
            joined.append(line)
        elif line.text:
            joined[-1] = line._replace(
                text=f"{_bare(joined[-1].text)} {_bare(line.text)}",
                is_doubtful=line.is_doubtful or joined[-1].is_doubtful,
            )
        prefix, rest = split_prefix(_bare(joined[-1].text))
        is_alone = prefix is not None and not rest
        first = min(first, len(joined) - 1) if is_alone else first
    return joined, first


def _bare(text: str) -> str:
    """Returns a line without its bullet, its bold or italics, or the backticks that were copied with it."""
    text = text[bullet.end() :] if (bullet := BULLET.match(text)) else text
    for _ in range(2):
        if wrapped := WRAPPED.fullmatch(text.rstrip(".!")[:LONGEST_LINE]):
            text = wrapped[2].strip() if wrapped[1][0] not in wrapped[2] or wrapped[1][0] == "_" else text
    return text.replace("\N{FULLWIDTH SOLIDUS}", "/", 1) if text[:1] == "\N{FULLWIDTH SOLIDUS}" else text


def _is_plain_vote(text: str) -> bool:
    return text[:5].lower() == "/vote" and not KEY.search(text)


def _tidied(text: str) -> str:
    """Returns a command without its closing full stop, and a vote also without a cheer or a reason."""
    return CHEER.sub("", REASON.sub("", text)) if _is_plain_vote(text) else text.removesuffix(".").rstrip()


def _start_of_last_value(text: str) -> int:
    spans = value_spans(text)
    return spans[-1][1] if spans else len(text.partition(" ")[0]) + 1


def _with_last_value_quoted(text: str) -> str:
    start = _start_of_last_value(text)
    return f'{text[:start]}"{text[start:].strip().strip(chr(34))}"'


def _with_wrapped_lines(text: str, lines: list[OwnLine], place: int) -> tuple[str, int, bool]:
    """Join the lines that a command goes on in. Gives it, the next place, and whether it is surely whole."""
    width, is_sure = len(text), True
    for following in (line.text for line in lines[place : place + MAX_LINES]):
        if not following or _bare(following).startswith("/"):
            break
        value = _tidied(text)[_start_of_last_value(text) :]
        is_quoted = QUOTED.fullmatch(value) is not None
        is_unfinished = text.endswith("=") or (value.startswith(('"', "“", "„")) and not is_quoted)
        is_full = width + len(following.split()[0]) >= NARROWEST_WRAP
        may_go_on = is_full and not is_quoted and not _is_plain_vote(text)
        if not (is_unfinished or may_go_on or KEY.match(following)):
            break
        goes_on = (following[0].islower() or GOES_ON.match(following)) and text[-1] not in ".!?"
        is_sure &= bool(is_unfinished or KEY.match(following) or goes_on)
        text, width, place = f"{text} {following}", len(following), place + 1
    value = _tidied(text)[_start_of_last_value(text) :]
    return text, place, is_sure and not (value.count('"') == 1 and value.startswith('"'))


def _without_joined_lines(text: str) -> tuple[str, bool]:
    """Cut off what a mail program joined to a command. Also says whether its end is sure."""
    start = _start_of_last_value(text)
    if in_quotes := re.match(r'"[^"]*"|“[^”]*”', text[start:]):
        return text[: start + in_quotes.end()], True
    if text.lower().startswith(("/accept ", "/confirm ")):
        return text[: start + 8], True
    seam = SEAM.search(text, start + 1)
    if seam and _is_plain_vote(text):
        return text[: seam.start()], True
    return text, seam is None


def _near_miss(text: str, offered: Offered, starts_paragraph: bool) -> Slip | None:
    """Returns a Slip for a line that is no command, but was probably meant as a move."""
    in_marks = IN_QUOTATION_MARKS.fullmatch(text[:LONGEST_LINE])
    if in_marks and starts_paragraph and isinstance(read_command(in_marks[1], offered), Draft):
        return Slip(DOUBT, in_marks[1], text)
    if mistyped := MISTYPED_SLASH.fullmatch(text):
        return Slip("A command starts with a slash, and no space.", f"/{mistyped[1]}", text)
    if not offered.votes:
        return None
    vote = rf"(?:(?P<number>\d{{1,9}}):? )?(?P<choice>{'|'.join(map(re.escape, offered.votes))})"
    plain = CHEER.sub("", text[:LONGEST_LINE])
    inline = re.search(rf"(?<![\w`\"“'])/vote {vote}$", plain, re.IGNORECASE)
    inline = inline or re.search(rf"[.!?] /vote {vote}\b", plain, re.IGNORECASE)
    spoken = re.match(rf"(?:i(?:'m| am)? vot(?:e|ing)|my vote(?: is|:)) {vote}\b", plain, re.IGNORECASE)
    bare = re.fullmatch(rf"(?:vot(?:e|ing):? )?{vote}(?:[,:] .*| - .*| from me)?", plain, re.IGNORECASE)
    found = inline or spoken or (bare if starts_paragraph else None)
    if found is None:
        return None
    example = " ".join(filter(None, ["/vote", found["number"], letters.lower(found["choice"])]))
    cause = "A vote is a line of its own that starts with /vote."
    return Slip(cause, example, text, needs_open_vote=not (inline or found["number"]))


def approvals_in(post: Post) -> list[Approval]:
    """Returns a post's `/accept` and `/confirm` lines."""
    return [command for command in commands_in(post, Offered()) if isinstance(command, Approval)]
