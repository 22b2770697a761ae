"""Moved to referee/auditing.py."""

from nomic_ledger.forge.referee.auditing import audit_last_tally

__all__ = ["audit_last_tally"]
