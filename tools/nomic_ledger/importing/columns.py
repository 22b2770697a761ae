"""What the words of a roster mean: which column names the players, who is idle, and what is the score."""

import re
import unicodedata

_PLAYERS = (  # where several columns could name the player, the earliest word here counts
    *("handle", "player", "user", "nick", "name"),
    *("member", "participant", "spieler", "joueur", "jugador", "nom", "nombre"),
)
_ACTIVE = {"active", "current", "playing"}
_IDLE = {
    *("idle", "idled", "inactive", "resting", "dormant", "asleep", "sleeping", "away", "absent", "paused"),
    *("hold", "leave", "hiatus", "vacation", "holiday", "former", "past", "ex", "retired", "left"),
    *("departed", "quit", "deregistered", "forfeited", "alumni"),
}
_FILLERS = {"the", "our", "of", "on", "or", "and", "list", "all", "full", "s", "currently", "registered"}
YES = ("yes", "y", "true", "x", "1", "\u2713", "\u2714", "\u2705")
NO = ("no", "n", "false", "0", "\u2717", "\u274c")

_SCORES = {"score", "point", "pt", "vp", "punkte", "punto", "punti", "ponto", "punten", "очки"}
_SO_FAR = {"total", "current", "overall", "victory"}
_NEVER_SCORES = {
    *("rank", "ranking", "place", "position", "pos", "no", "nr", "num", "id", "seat", "order", "index"),
    *("age", "year", "date", "joined", "since", "height", "weight", "team", "table", "room", "zone"),
    *("penalty", "penaltie", "strike", "spent", "lost", "losse", "against", "last", "previou"),
}


def _words(text: str) -> list[str]:
    """Returns the words in lower case, without a remark in brackets."""
    return re.findall(
        r"[^\W\d_]+",
        re.sub(r"(?<=\w) *[(\[][^()\[\]]*[)\]]", "", unicodedata.normalize("NFKC", text).lower()),
    )


def _singulars(text: str) -> set[str]:
    return {word.removesuffix("s") or word for word in _words(text)}


def player_rank(heading: str) -> int | None:
    """Ranks a heading such as "Name" as that of the players' column: 0 is best, and None is not at all."""
    words = {word.removesuffix("name") or word for word in _singulars(heading) - _ACTIVE - _IDLE - _FILLERS}
    is_plain = words and words <= set(_PLAYERS) and not re.search(r"#|^\w+ ?[0-9]+$", heading.lstrip("# "))
    return min(map(_PLAYERS.index, words)) if is_plain else None


def names_logins(heading: str) -> bool:
    """Returns whether the column holds the players' accounts, as under "GitHub" or "Gitea username"."""
    words = _singulars(heading) - {"user", "name", "username", "account", "handle", "id", "profile"}
    return bool(words) and words <= {"login", "github", "gitea"}


def says_idle(text: str) -> bool | None:
    """Returns True for words like "Idle players", False for "Active", and None for any others."""
    words = set(_words(re.split(r"(?i)\b(?:since|until)\b", text)[0]))
    others = {word.removesuffix("s") for word in words - _ACTIVE - _IDLE - _FILLERS} - set(_PLAYERS)
    if others - {"not"} or bool(words & _IDLE) == bool(words & _ACTIVE):
        return None
    return bool(words & _IDLE) != ("not" in words)


def names_status(heading: str) -> bool:
    return bool(set(_words(heading)) & {"status", "state", "activity"})


def idle_by_cell(heading: str, cell: str) -> bool | None:
    """Returns whether a cell under a heading like "Status" or "Active?" calls its player idle, if it says."""
    if names_status(heading):
        return says_idle(cell)
    asks_if_idle = says_idle(heading)
    if asks_if_idle is None or cell.lower() not in YES + NO:
        return None if asks_if_idle is None else says_idle(cell)
    return asks_if_idle == (cell.lower() in YES)


def is_named_score(heading: str) -> bool:
    words = _singulars(heading)
    return bool(words & _SCORES) and words <= _SCORES | _SO_FAR and not re.search("[0-9]", heading)


def likeliest_scores(headings: list[str]) -> list[str]:
    """Returns the headings that people would take for the score, of those of the columns of numbers."""
    named = [each for each in headings if is_named_score(each) or _singulars(each) == {"total"}]
    totals = [each for each in named if "total" in _words(each) and is_named_score(each)]
    possible = [each for each in headings if _words(each) and not _singulars(each) & _NEVER_SCORES]
    return totals or named or [each for each in possible if "score" in _words(each)] or possible
