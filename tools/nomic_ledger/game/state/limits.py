"""What a game may hold. Changing a limit changes what a game does: see docs/architecture.md."""

SEMANTICS = 3  # the version of the engine's behaviour, which a game records

MAX_CODE = 80_000  # characters in one list of changes; one step could not pay to compile more
MAX_ENTRY_SIZE = 2_000_000  # characters of one step's effects
MAX_DAILY_SIZE = 250_000  # of the entries that one rule's scheduled events add in a day
MAX_DAILY_STEPS = 10_000_000
MAX_UNDECIDED = 100  # proposals by one player
MAX_CHANGES = 100
MAX_BALLOT_VOTES = 200
MAX_TITLE = 200
MAX_TEXT = 10_000
MAX_PROSE = 50_000
MAX_NOTE = 1_000
MAX_RULES = 2_000
MAX_SETTINGS = 50
MAX_FIELDS = 200
MAX_CHOICES = 200
MAX_DECLARATIONS = 200
MAX_WHOLE = 2**63 - 1
MAX_STORED_DEPTH = 8
MAX_STORED_SIZE = 20_000_000
MIN_TIMER_HOURS = 1
MAX_SEALS_KEPT = 5  # for one player in one box; the earlier ones stand in for a later that is spoilt
STEPS_FOR_A_SEAL = 50_000
MAX_PAUSE_DAYS = 366
MAX_PASSAGES = 100  # that one amendment replaces
PRECEDENCE_STEPS = 10_000  # for one answer
MAX_SETTLE_ROUNDS = 100
MAX_NESTED_CALLS = 12
TOP_LEVEL_STEPS = 50_000
PARSE_STEPS = 10  # for each character of changes that rule code makes up
BLUNDER_STEPS = 5_000  # for wording an error that the step survives

# Each of these is counted apart for every player and kind of move, so that nobody can use up another's.
MAX_RUNNING_MOVES = 100  # whose waits, events, boxes or rules are still there
MAX_STORED_BY_MOVES = 500_000
MAX_TIMERS = 500
MAX_EXPECTED = 2_000
MAX_BOXES = 2_000

MAX_BY_HAND = 10**12
MAX_DENOMINATOR_BY_HAND = 10**6
MAX_DICE = 100  # in one roll
MAX_SIDES = 1_000_000
ACT_DAYS = 7  # for which an act waits to be agreed

# Limits on wording, which no replay compares.
MAX_VOID_FIELDS_SIZE = 2_000
MAX_VOID_PROBLEMS = 20
MAX_PROBLEM_TEXT = 500
MAX_ENTRY_NOTES = 200_000  # characters of explanation
