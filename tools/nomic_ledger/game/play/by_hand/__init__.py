"""Play under rules that are only prose: the values that players keep by hand, and their acts."""
