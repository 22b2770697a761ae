"""Whole operations on a game's folder, which the commands and the referee share."""
