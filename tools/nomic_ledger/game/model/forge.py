"""What a game stores about its forge, and about where each move came from."""

from typing import Literal, NotRequired, TypeAlias, TypedDict, TypeGuard

MergeSetting: TypeAlias = Literal["none", "votes", "moves"]


class ForgeSettings(TypedDict, total=False):
    """What a game knows of its forge. It is empty until the game is attached."""

    kind: str
    web: str
    repository: str
    id: int
    branch: str
    start: str  # the commit at which the referee took over
    merge: MergeSetting
    repair_approval: bool
    maintainers: dict[str, str]  # an account's id -> its login
    clerks: dict[str, str]  # likewise, once one has been named
    quiet: dict[str, bool]  # the ids of the accounts that want no mentions
    comments_since: str  # from when comments and issues make moves; absent while they do not


class PushReceipt(TypedDict):
    """A commit that was pushed with no pull request. Nothing shows whose it is, so its moves are void."""

    base: str  # the branch before
    merge: str  # the branch after


class Entered(TypedDict, total=False):
    """The keys that a receipt has if its sender entered the move for a player with no account."""

    clerk: bool
    source: str  # a link to where the player made it


class MergeReceipt(Entered):
    """A merged pull request."""

    pull: int
    account: int
    login: str
    head: str
    base: str
    merge: str  # after a fast-forward, COMMIT@TIME
    at: str
    approved_by: NotRequired[int]


class Place(TypedDict, total=False):
    """Which post of a thread something was. The body of an issue has neither id."""

    comment: int
    review: int
    written: str  # when the post was first sent, if what counts is its sender's later edit


class ApprovalReceipt(Place):
    """The `/accept` or `/confirm` that let a waiting text through."""

    command: Literal["accept", "confirm"]
    account: int
    sent: str  # when the text itself was sent


class PostReceipt(Place, Entered):
    """A move whose file the referee wrote: from a comment, an issue, a review or an unmerged pull request."""

    thread: int  # the number of the issue or pull request
    account: int
    login: str
    at: str
    after: str  # the commit up to which the branch had been read
    salt: str  # random bits from the recording job
    release: NotRequired[ApprovalReceipt]
    head: NotRequired[str]  # for a vote in a pull request: the commit that held it
    at_latest: NotRequired[bool]  # the forge showed only that it had that commit by then
    via: NotRequired[str]  # the name of its source, if that is neither a post nor a pull request


Receipt: TypeAlias = PushReceipt | MergeReceipt | PostReceipt


def is_merge(receipt: Receipt | None) -> TypeGuard[MergeReceipt]:
    return receipt is not None and "pull" in receipt


def is_post(receipt: Receipt | None) -> TypeGuard[PostReceipt]:
    return receipt is not None and "thread" in receipt


def is_sent_pull(receipt: Receipt | None) -> bool:
    """Returns whether a vote was read from its pull request, to count from when it was sent."""
    return is_post(receipt) and "head" in receipt


def came_by_pull(receipt: Receipt | None) -> bool:
    return is_merge(receipt) or is_sent_pull(receipt)


def is_commit(receipt: Receipt | None) -> TypeGuard[PushReceipt | MergeReceipt]:
    """Returns whether the move came in a commit, merged or pushed."""
    return receipt is not None and not is_post(receipt)


def is_everyday(kind: str, names_proposal: bool) -> bool:
    """Returns whether `merge: votes` lets a move through: a vote, an act, or a step of a proposal."""
    if kind in ("vote", "ballot", "act", "agree", "undo"):
        return True
    return names_proposal and kind not in ("propose", "revise")


def is_clerk(settings: ForgeSettings, account: int) -> bool:
    """Returns whether an account may enter moves for others. Every maintainer may."""
    return str(account) in settings["maintainers"] or str(account) in settings.get("clerks", {})


def clerk_of(receipt: Receipt | None) -> str | None:
    """Returns the login of whoever entered a move for its player."""
    return receipt["login"] if (is_merge(receipt) or is_post(receipt)) and receipt.get("clerk") else None


def source_of(receipt: Receipt | None) -> str:
    return receipt.get("source", "") if is_merge(receipt) or is_post(receipt) else ""


def takes_comments(settings: ForgeSettings) -> bool:
    return "comments_since" in settings


def salt_of(receipt: Receipt) -> str:
    """Returns what an accepted move mixes into the draws. Its mover can neither choose nor guess it."""
    if is_post(receipt):
        return receipt["salt"]
    assert is_commit(receipt)
    return receipt["merge"]


def commit_of(receipt: Receipt) -> str:
    """Returns the commit up to which the ledger accounts for the branch, once it holds this receipt."""
    return receipt["after"] if is_post(receipt) else salt_of(receipt).partition("@")[0]


def account_of(receipt: Receipt) -> int | None:
    return receipt["account"] if is_merge(receipt) or is_post(receipt) else None


def thread_of(receipt: Receipt | None) -> int | None:
    """Returns the number of the pull request or issue in which a move was sent."""
    if is_merge(receipt):
        return receipt["pull"]
    return receipt["thread"] if is_post(receipt) else None


def comment_of(receipt: Receipt | None) -> int | None:
    return receipt.get("comment") if is_post(receipt) else None
