"""The game: state, rules, moves, changes, deadlines and draws. It opens no file and reads no clock."""
