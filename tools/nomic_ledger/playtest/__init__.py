"""Play a game on with simulated players, to find what would break it. Writes no file and reads no clock."""
