"""One check a file. Each takes the facts of a proposal, and says what is wrong with it, or nothing."""
