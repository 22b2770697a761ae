"""The forges themselves: one port, GitHub and Gitea behind it, HTTP and git."""

import sys

# httpx imports its command line, and with it rich and pygments, unless that fails. No run of ours uses it.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]
