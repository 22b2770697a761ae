"""Sealed moves: how they arrive, which rules judge them, and how their box is opened."""
