"""Where repairs come from. A proposer may look at the page, and never touches it."""
