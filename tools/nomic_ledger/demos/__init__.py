"""Fictional games, written as scripts, and how they are played."""
