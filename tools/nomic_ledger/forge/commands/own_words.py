"""The lines of a comment that are its sender's own words: no quotation, no signature and no code."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

# The library's patterns take more than linear time, so it sees only so much of a comment.
LONGEST_LINE, LONGEST_HEADER, MOST_HEADERS = 2000, 250, 20
FEW_WORDS = 3

INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u202a-\u202e\u2066-\u2069\xad]")
# A tag that is never closed hides the rest only if it starts its line.
HTML_QUOTATION = re.compile(
    r"^<(blockquote|pre|code)\b.*?(?:</\1>|\Z)|^<!--.*?(?:-->|\Z)"
    r'|<(blockquote|pre|code)\b.{0,1000}?</\2>|<!--.{0,1000}?-->|<\w+ class="email-hidden.*',
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
REFEREES_LABEL = re.compile(r"^<!-- nomic-ledger:", re.MULTILINE)
HTML_BREAK = re.compile(r"<br ?/?>|</?(?:p|div)(?: [^<>]{0,200})?>", re.IGNORECASE)
MAY_HOLD_CODE = re.compile(r"```|~~~|^(?: {4}|\t)", re.MULTILINE)
# GitHub masks the addresses in a mailed reply.
ADDRESS = re.compile(r"\*\*\*@\*\*\*|[<(\[] ?(?:mailto:)?[^\s<>@]{1,64}@[^\s<>@]{1,100} ?[>)\]]")
BARE_ADDRESS = re.compile(r"\w@\w")
TIME = re.compile(r"\d[:.h]\d\d(?!\d)")
COLON = re.compile("[:\N{FULLWIDTH COLON}]")
HEADER_FIELD = re.compile(rf"\*{{0,2}}[^\s:/]{{1,15}}(?: [^\s:]{{1,12}})?\*{{0,2}}\s?{COLON.pattern}(?!//)")
BANNER = re.compile(r"-{3,40} ?[^\s-].{2,150}?-{3,40}")  # as in ---- Original message ----
YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
QUOTATION_MARKS = (">", "&gt;")
INTRODUCES_QUOTATION = re.compile(r"\b(?:wrote|writes|said|says):$", re.IGNORECASE)
INTRODUCES_EXAMPLE = re.compile(
    r"\b(?:example|e\.g\.|like this|like so|type|write|send|with|use):$", re.IGNORECASE
)
DEVICE = re.compile(r"iPhone|iPad")
# Where two lines may have met, in a reply whose line breaks were lost.
SEAM = re.compile(
    r"(?<=[a-zà-ÿ.!?\"”])(?=[A-ZÀ-Þ\d]|iP[ha]|--|[^\0-\u036f\u2010-\u2027])"
    r"|(?<=[A-Z\d])(?=[A-ZÀ-Þ][a-zà-ÿ]|iP[ha]|[^\0-\u036f\u2010-\u2027])"
)


class OwnLine(NamedTuple):
    text: str = ""  # empty for a line that is blank, or is not the sender's
    is_doubtful: bool = False  # it may be an example, or part of a quotation or a signature
    is_joined: bool = False  # it may be several lines, whose breaks a mail program lost


@dataclass
class OwnWords:
    lines: list[OwnLine] = field(default_factory=list)
    is_mailed: bool = False


def _languages() -> dict[str, Any]:
    from mailparser_reply.constants import MAIL_LANGUAGES  # type: ignore[import-untyped]

    return dict(MAIL_LANGUAGES)


@cache
def _header() -> re.Pattern[str]:
    """Matches what mail programs write above a quotation, in each language that the library knows."""
    from mailparser_reply import EmailMessage  # type: ignore[import-untyped]  # most runs read no post

    pattern: re.Pattern[str] = EmailMessage("", list(_languages())).HEADER_REGEX
    return pattern


@cache
def _sent_from() -> re.Pattern[str]:
    return re.compile("|".join(filter(None, (each.get("sent_from") for each in _languages().values()))))


@cache
def _sign_off() -> re.Pattern[str]:
    phrases = (phrase for language in _languages().values() for phrase in language.get("signatures", ()))
    return re.compile(f"(?!/)(?:{'|'.join(phrases)}),?", re.IGNORECASE)


def own_words(body: str) -> OwnWords:
    text = INVISIBLE.sub("", body).replace("\r\n", "\n").replace("\r", "\n")
    # An unmarked copy of one of the referee's comments runs to the end, for all that anyone can tell.
    before, *copied = REFEREES_LABEL.split(text, maxsplit=1)
    words = _read(_lines_outside_code(before))
    if copied and not words.is_mailed:
        words.lines += [line._replace(is_doubtful=True) for line in _lines_outside_code(copied[-1])]
    return words


def _lines_outside_code(text: str) -> list[OwnLine]:
    """Returns the lines with code blanked. Code with hardly a word beside it is kept, as doubtful."""
    text = HTML_BREAK.sub("\n", HTML_QUOTATION.sub("", text))
    written, code = text.split("\n"), set[int]()
    if MAY_HOLD_CODE.search(text):
        from markdown_it import MarkdownIt  # slow to import, and few comments need it

        for block in MarkdownIt().disable("inline").parse(text):
            code.update(range(*block.map) if block.map and block.type in ("fence", "code_block") else ())
    beside = " ".join(line for number, line in enumerate(written) if number not in code)
    if code and len(beside.split()) <= FEW_WORDS and not re.search("[:/]", beside):
        return [
            OwnLine(line.strip().removeprefix("```"), number in code) for number, line in enumerate(written)
        ]
    return [OwnLine("" if number in code else line.strip()) for number, line in enumerate(written)]


def _read(lines: list[OwnLine]) -> OwnWords:
    """Returns the lines up to any unmarked quotation, with marked ones and signatures blanked."""
    words, texts = OwnWords(), [line.text for line in lines]
    has_begun = may_have_ended = False  # the sender's own words
    example, headers_left = range(0), MOST_HEADERS
    for number, (text, is_code, _) in enumerate(lines):
        if text in ("--", "__"):
            if not "".join(texts[number + 1 : number + 2]).startswith("/"):
                break
            may_have_ended = True  # no signature starts with a command, so this may be a divider
        if not text or text.startswith(QUOTATION_MARKS):
            words.lines.append(OwnLine())
            continue
        is_doubtful, header = is_code or may_have_ended or number in example or not headers_left, None
        if headers_left and _may_be_header(text):
            headers_left -= 1
            header = _start_of_header(texts, number)
            may_have_ended |= _may_introduce_quotation(text) and not _is_marked_next(texts, number)
            example = _next_paragraph(texts, number) if INTRODUCES_EXAMPLE.search(text[-20:]) else example
        signature = _start_of_signature(text, has_header=header is not None)
        words.is_mailed |= (header, signature) != (None, None)
        if has_begun and len(text) < 50 and _sign_off().fullmatch(text):
            signature = 0
        end = min((place for place in (header, signature) if place is not None), default=None)
        words.lines.append(OwnLine(text[:end].strip(), is_doubtful, is_joined=end is not None))
        if header is not None and not _is_marked_next(texts, number):
            break
        has_begun = True
        may_have_ended |= signature is not None
    return words


def _may_be_header(text: str) -> bool:
    return bool(
        COLON.match(text[-1]) or HEADER_FIELD.match(text) or ADDRESS.search(text) or BANNER.match(text)
    )


def _next_paragraph(texts: list[str], number: int) -> range:
    """Returns the line numbers of the paragraph after a line. Empty if that is a marked quotation."""
    first = next((each for each in range(number + 1, len(texts)) if texts[each]), len(texts))
    ends = (
        each
        for each in range(first, len(texts))
        if not texts[each] or texts[each].startswith(QUOTATION_MARKS)
    )
    return range(first, next(ends, len(texts)))


def _is_marked_next(texts: list[str], number: int) -> bool:
    """Whether a quotation that is marked with > comes next. The sender may then go on below it."""
    return next(filter(None, texts[number + 1 : number + 5]), "").startswith(QUOTATION_MARKS)


def _may_introduce_quotation(text: str) -> bool:
    if ADDRESS.search(text):
        return not text.startswith("/")
    return text.endswith(":") and bool(INTRODUCES_QUOTATION.search(text[-20:]) or _is_header(text))


def _is_header(text: str) -> bool:
    return len(text) <= LONGEST_HEADER and _header().match(text) is not None


def _start_of_header(texts: list[str], number: int) -> int | None:
    """Returns where in a line the header of a quoted mail starts, if it surely does."""
    text = texts[number][:LONGEST_LINE]
    fields = [each[:100] for each in texts[number : number + 3] if HEADER_FIELD.match(each)]
    if HEADER_FIELD.match(text) and len(fields) > 1:
        block = "\n".join(fields)
        is_known = _header().match(block)
        if ADDRESS.search(block) or (is_known and (len(fields) > 2 or "@" in block)):
            return 0
    banner = BANNER.search(text)
    if banner and (
        _is_header(banner[0]) or ADDRESS.search(" ".join([text, *texts[number + 1 : number + 2]]))
    ):
        return banner.start()
    if (start := _start_of_joined_header(text)) is not None:
        return start
    # A long header is wrapped, so the line above may hold its start.
    whole = f"{texts[number - 1] if number else ''} {text}"[-LONGEST_HEADER:]
    if text.startswith("/") or not COLON.fullmatch(text[-1]):
        return None
    is_dated = (TIME.search(whole) or YEAR.search(whole)) and (
        BARE_ADDRESS.search(whole) or _is_header(text) or _is_header(whole.strip())
    )
    return 0 if is_dated or ADDRESS.search(whole) else None


def _start_of_joined_header(text: str) -> int | None:
    """Returns where "On DATE, TIME, NAME <ADDRESS> wrote:" starts, in a line with words before it."""
    address = ADDRESS.search(text)
    end = address and COLON.search(text, address.end(), address.end() + 40)
    times = list(TIME.finditer(text, 0, address.start())) if address and end else []
    if not (end and times):
        return None
    places = range(times[-1].start(), max(times[-1].start() - 60, -1), -1)
    known = (place for place in places if text[place].isupper() and _is_header(text[place : end.end()]))
    seams = (place for place in places if SEAM.match(text, place))
    return next(known, next(seams, times[-1].start() if text.startswith("/") else 0))


def _start_of_signature(text: str, has_header: bool) -> int | None:
    """Returns where "Sent from my iPhone" starts. A sentence that only holds such words is left whole."""
    text = text[:LONGEST_LINE]
    after_quotes = max(text.rfind('"'), text.rfind("”")) + 1 if text.startswith("/") and not has_header else 0
    if found := _sent_from().search(text, after_quotes):
        start = found.start()
        if start == 0 or SEAM.match(text, start) or has_header or DEVICE.fullmatch(text.split()[-1]):
            return start
    # In a language that the library does not know, the start is a guess, which must cut no value.
    has_value = text.startswith("/") and ("=" in text or not text.lower().startswith("/vote"))
    if not has_value and (device := DEVICE.search(text)):
        places = range(device.start(), max(device.start() - 30, 0), -1)
        return next((place for place in places if SEAM.match(text, place)), None)
    return None
