"""What the tests of going live share: a fictional club's documents, and a launch that is killed."""

import socket
from contextlib import contextmanager, suppress
from itertools import count
from unittest.mock import patch

from nomic_ledger.forge.hosts.git import Git
from nomic_ledger.forge.hosts.transport import Transport
from nomic_ledger.forge.settings.attachment import attachment
from support import run

PASSWORD = "a-fictional-password"
RULES = "# Rule 1. Be kind\n\nPlayers are kind.\n\n# Rule 2. Tea\n\nTea is at four.\n"
ROSTER = "handle,login,points\nann,ada,3\nbob,bo,5\ncat,,1\n"
PROPOSAL = "```\n---\ntitle: Later tea\nchanges:\n  - amend: 2\n    text: Tea is at five.\n---\n```\n"


def import_club(folder, name, *options, roster=ROSTER):
    (folder / "rules.md").write_text(RULES)
    (folder / "roster.csv").write_text(roster)
    run(folder, "import", name, "--rules=rules.md", "--roster=roster.csv", *options)
    return folder / name


class Killed(BaseException):
    pass


@contextmanager
def after_each_request(act):
    """Call `act` with a name for each request of ours, once the forge has carried it out."""
    send, call = Transport.send, Git.call

    def sending(self, method, path, **options):
        response = send(self, method, path, **options)
        act(f"{method} {path}")
        return response

    def calling(self, *words, **options):
        done = call(self, *words, **options)
        for verb in {"push", "fetch", "ls-remote", "commit", "commit-tree"}.intersection(words):
            act(f"git {verb}")
        return done

    with patch.object(Transport, "send", sending), patch.object(Git, "call", calling):
        yield


def launch_through_kills(root, launch):
    """Kill it after each request that it has not yet been killed after. Returns those requests."""
    seen = []

    def kill_if_new(request):
        if (point := (request, bool(attachment(root)))) not in seen:
            seen.append(point)
            raise Killed

    for _ in count():
        with suppress(Killed), after_each_request(kill_if_new):
            launch()
            return [request for request, _ in seen]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
