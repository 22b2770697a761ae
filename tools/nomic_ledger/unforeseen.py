"""The one way to survive an exception that nobody foresaw, so that a bug of ours cannot stop a game."""

import logging
import os

# Tests set this, so that no bug is hidden from them.
RAISE_BUGS = "NOMIC_RAISE_BUGS"
log = logging.getLogger(__name__)


def report_caught(error: Exception, what_failed: str) -> None:
    """Report an exception that the caller is about to survive, or raise it again in a test."""
    if os.environ.get(RAISE_BUGS):
        raise error
    log.error("%s failed with %s. This is a bug in nomic-ledger.", what_failed, type(error).__name__)
    log.debug("Its traceback:", exc_info=error)
