"""Make a game of the rules and players that a group already has.

`formats` turns their files into text and sheets of cells, and `contacts` takes out what is private.
`rules` finds the rules in a `folder`, in a table (`entries`) or in a `document`. `roster` reads the players
from `player_tables`, with `columns`, `handles` and `numbers`. `assembly` makes a ruleset of both.

A document goes through these, in order:

1. `page` lists every line that `headings` can read as one.
2. `forms` sorts those into sets that look alike, and `sifting` drops the lines that only seem to belong.
3. `layout` finds the sections, and where each rule ends, if a given set heads the rules.
4. `readings` scores each set, and adds its `strays`. In doubt, the host has the last word (`choosing`).
5. `bodies` makes the rules, with their history and notes set apart by `asides`.
"""
