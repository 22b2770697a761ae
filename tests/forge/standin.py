"""A stand-in for GitHub on loopback: a real git repository, its threads, and a clock that tests set."""

import os
import subprocess
from dataclasses import dataclass, field
from itertools import count

from forge.tools import git
from nomic_ledger.game.state.times import later, moment_of

OWNER, NAME, REPOSITORY_ID, BRANCH = "keeper", "game", 7000, "main"
NEVER = "9999"
WORKFLOW_USER = {"id": 41898282, "login": "github-actions[bot]", "type": "Bot"}


@dataclass
class Link:
    """In place of a file's text."""

    target: str
    mode: str = "120000"


@dataclass(kw_only=True)
class Written:
    """What a comment, an issue and a pull request have in common."""

    user: dict
    created_at: str
    updated_at: str
    body: str = ""
    edited_at: str | None = None
    editor: dict | None = None
    shown_from: str = ""  # until then it is lagging, hidden or deleted
    reactions: list = field(default_factory=list)


@dataclass(kw_only=True)
class Comment(Written):
    id: int
    thread: int


@dataclass(kw_only=True)
class Review(Comment):
    state: str
    commit: str
    on_lines: list


@dataclass(kw_only=True)
class Issue(Written):
    number: int
    title: str = "A move"
    closed_at: str | None = None
    is_open: bool = True
    is_locked: bool = False
    comments: list = field(default_factory=list)


@dataclass(kw_only=True)
class PullRequest(Issue):
    fork_owner: dict
    head: str
    draft: bool = False
    base: str = BRANCH
    has_fork: bool = True
    merged_at: str | None = None
    merge: str | None = None
    merged_by: str | None = None
    landed: list = field(default_factory=list)
    reviews: list = field(default_factory=list)
    commits: int = 0
    pushes: list = field(default_factory=list)  # its fork's log, latest first
    timeline: list = field(default_factory=list)


class Hub:
    """What people do on the site. `api.py` is what programs see of it."""

    def __init__(self, folder, now):
        self.bare, self.now = folder / OWNER / f"{NAME}.git", now
        self.bare.mkdir(parents=True)
        git(self.bare, "init", "--quiet", "--bare", "--template=", f"--initial-branch={BRANCH}")
        git(self.bare, "config", "uploadpack.allowFilter", "true")
        git(self.bare, "config", "uploadpack.allowAnySHA1InWant", "true")
        self.users, self.threads, self.pulls, self.statuses = {}, {}, {}, {}
        self.secrets = {}
        self.hidden = set()  # the ids of the accounts that are flagged as spam
        self.features = {"has_issues": True, "has_pull_requests": True, "pull_request_creation_policy": "all"}
        self.activity, self.events, self.publications = [], [], []
        self.ids = count(100)
        self.name = f"{OWNER}/{NAME}"
        self.pages = {"build_type": "workflow", "html_url": "https://keeper.example.org/game/"}
        self.settings = {"enabled": True, "approval": "first_time_contributors_new_to_github"}
        self.rules, self.workflows, self.merge_methods = (
            ["non_fast_forward"],
            {},
            ["merge", "squash", "rebase"],
        )
        self.lookups_from = now  # until then, no commit is known to have a pull request

    def wait(self, seconds):
        self.now = later(self.now, round(seconds))

    def user(self, login, kind="User"):
        return self.users.setdefault(login.lower(), {"id": next(self.ids), "login": login, "type": kind})

    def rename(self, old, new):
        self.users[new.lower()] = self.users.pop(old.lower())
        self.users[new.lower()]["login"] = new

    @property
    def tip(self):
        return git(self.bare, "rev-parse", BRANCH)

    def read(self, path):
        return git(self.bare, "show", f"{BRANCH}:{path}", check=False)

    def commit(self, parent, files, date=None):
        """A file whose text is None is deleted."""
        seconds, message = int(moment_of(date or self.now).timestamp()), f"Change {next(self.ids)}"
        lines = [f"commit refs/scratch\ncommitter Anyone <anyone@example.org> {seconds} +0000"]
        lines += [f"data {len(message)}\n{message}\nfrom {parent}"]
        for path, text in files.items():
            if text is None:
                lines.append(f"D {path}")
            elif isinstance(text, Link) and text.mode == "160000":
                lines.append(f"M 160000 {text.target} {path}")
            else:
                mode, text = (text.mode, text.target) if isinstance(text, Link) else ("100644", text)
                lines.append(f"M {mode} inline {path}\ndata {len(text.encode())}\n{text}")
        git(self.bare, "fast-import", "--quiet", "--force", feed="\n".join([*lines, ""]).encode())
        return git(self.bare, "rev-parse", "refs/scratch")

    def send(self, login, *commits, start=None, date=None, fork=None, **options):
        """Open a pull request with a commit for each dict of files."""
        number, branch = (
            len(self.threads) + 1,
            {"fork_owner": self.user(fork or login), "head": start or self.tip},
        )
        pull = PullRequest(number=number, **self._by(login), **branch, **options)
        self.threads[number] = self.pulls[number] = pull
        self.amend(number, *commits, date=date)
        return number

    def amend(self, number, *commits, date=None, replacing=False):
        pull = self.pulls[number]
        before = pull.head
        if replacing:
            pull.head, pull.commits = git(self.bare, "rev-parse", f"{pull.head}~{pull.commits}"), 0
            pull.timeline.append(("HeadRefForcePushedEvent", self.now))
        for files in commits:
            pull.head = self.commit(pull.head, files, date)
        pull.commits += len(commits)
        kind = "force_push" if replacing else "push"
        pull.pushes.insert(
            0, {"before": before, "after": pull.head, "timestamp": self.now, "activity_type": kind}
        )
        git(self.bare, "update-ref", f"refs/pull/{number}/head", pull.head)
        pull.updated_at = self.now
        self.events.append(("pull_request", {"pull_request": {"number": number, "head": {"sha": pull.head}}}))

    def make_draft(self, number):
        self.pulls[number].draft, self.pulls[number].updated_at = True, self.now
        self.pulls[number].timeline.append(("ConvertToDraftEvent", self.now))

    def mark_ready(self, number):
        self.pulls[number].draft, self.pulls[number].updated_at = False, self.now
        self.pulls[number].timeline.append(("ReadyForReviewEvent", self.now))

    def merge(self, number, method="merge", by=OWNER, message=None):
        """Returns the commit that the branch is left at, or None for a conflict."""
        pull, before = self.pulls[number], self.tip
        after, message = before, message or f"Merge pull request #{number}"
        steps = [pull.head]
        if method in ("rebase", "fast-forward"):
            steps = git(self.bare, "rev-list", "--reverse", f"{before}..{pull.head}").split()
        for step in steps:
            tree = git(self.bare, "merge-tree", "--write-tree", before, step, check=False)
            if tree is None:
                return None
            parents = ["-p", after] + ["-p", pull.head] * (method == "merge")
            dates = {"GIT_AUTHOR_DATE": self.now, "GIT_COMMITTER_DATE": self.now}
            is_kept = method == "fast-forward"
            after = step if is_kept else git(self.bare, "commit-tree", *parents, "-m", message, tree, **dates)
            pull.landed.append(after)
        git(self.bare, "update-ref", f"refs/heads/{BRANCH}", after, before)
        pull.is_open, pull.merge, pull.merged_by = False, after, by
        pull.merged_at = pull.closed_at = pull.updated_at = self.now
        self.moved(before, after, "pr_merge", by)
        return after

    def push(self, files):
        """A maintainer commits straight to the branch."""
        before = self.tip
        after = self.commit(before, files)
        git(self.bare, "update-ref", f"refs/heads/{BRANCH}", after, before)
        self.moved(before, after, "push", OWNER)
        return after

    def push_back(self, commit):
        git(self.bare, "update-ref", f"refs/heads/{BRANCH}", commit)

    def moved(self, before, after, kind, by):
        self.activity.insert(
            0, {"before": before, "after": after, "timestamp": self.now, "activity_type": kind}
        )
        if by != WORKFLOW_USER["login"]:  # what a workflow does starts no other
            self.events.append(("push", {"before": before, "after": after}))

    def close(self, number):
        thread = self.threads[number]
        thread.is_open, thread.closed_at, thread.updated_at = False, self.now, self.now

    def delete_fork(self, number):
        self.pulls[number].has_fork = False

    def _by(self, user):
        user = self.user(user) if isinstance(user, str) else user
        return {"user": user, "created_at": self.now, "updated_at": self.now}

    def _tell_workflows(self, post, action):
        thread = self.threads[getattr(post, "thread", None) or post.number]
        if isinstance(post, Review):
            pull = {"number": thread.number, "head": {"sha": thread.head}}
            self.events.append(("pull_request_review", {"action": action, "pull_request": pull}))
            return
        issue = {"number": thread.number, "title": thread.title, "body": thread.body, "user": thread.user}
        issue |= {"state": "open" if thread.is_open else "closed", "comments": len(thread.comments)}
        issue |= {"pull_request": {"url": ""}} if isinstance(thread, PullRequest) else {}
        comment = {} if post is thread else {"comment": {"body": post.body, "user": post.user}}
        self.events.append(
            ("issue_comment" if comment else "issues", {"action": action, "issue": issue, **comment})
        )

    def open_issue(self, login, body, title="A move"):
        issue = Issue(number=len(self.threads) + 1, body=body, title=title, **self._by(login))
        self.threads[issue.number] = issue
        if issue.user is not WORKFLOW_USER:
            self._tell_workflows(issue, "opened")
        return issue.number

    def comment(self, number, user, body):
        # GitHub's ids no longer fit in 32 bits.
        comment = Comment(id=2**32 + next(self.ids), thread=number, body=body, **self._by(user))
        thread = self.threads[number]
        thread.comments.append(comment)
        thread.updated_at = self.now
        if comment.user is not WORKFLOW_USER:
            self._tell_workflows(comment, "created")
        return comment

    def edit(self, post, body, by=OWNER):
        post.body, post.edited_at, post.updated_at = body, self.now, self.now
        post.editor = self.user(by) if isinstance(by, str) else by
        if isinstance(post, Review):
            self.threads[post.thread].updated_at = self.now
        if post.editor is not WORKFLOW_USER:
            self._tell_workflows(post, "edited")

    def delete(self, post):
        post.shown_from = NEVER

    def shows(self, post):
        is_on_shown_thread = not isinstance(post, Comment) or self.shows(self.threads[post.thread])
        return is_on_shown_thread and post.shown_from <= self.now and post.user["id"] not in self.hidden

    def shown(self):
        return [thread for thread in self.threads.values() if self.shows(thread)]

    def all_comments(self):
        found = (each for thread in self.threads.values() for each in thread.comments if self.shows(each))
        return sorted(found, key=lambda comment: comment.id)

    def review(self, number, login, state="APPROVED", body="", on_lines=()):
        pull = self.pulls[number]
        facts = {"state": state, "commit": pull.head, "body": body, "on_lines": list(on_lines)}
        review = Review(id=2**32 + next(self.ids), thread=number, **facts, **self._by(login))
        pull.reviews.append(review)
        pull.updated_at = self.now
        self._tell_workflows(review, "submitted")
        return review

    def comments(self, number):
        return [each.body for each in self.threads[number].comments if each.user is WORKFLOW_USER]

    def is_open(self, number):
        return self.threads[number].is_open

    def reactions(self, post):
        return post.reactions

    def status(self, number):
        return self.statuses.get(self.pulls[number].head, [{}])[-1].get("state")

    def is_merged(self, number):
        return self.pulls[number].merge is not None

    def serve_git(self, method, path, query, headers, body):
        """Git's own server answers. Returns its headers and its body."""
        request = {
            "GIT_PROJECT_ROOT": str(self.bare),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "someone",
            "REQUEST_METHOD": method,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": headers.get("Git-Protocol", ""),
            "PATH": os.environ["PATH"],
        }
        output = subprocess.run(["git", "http-backend"], env=request, input=body, capture_output=True).stdout
        head, _, content = output.partition(b"\r\n\r\n")
        return dict(line.split(": ", 1) for line in head.decode().splitlines()), content
