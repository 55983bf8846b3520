"""Say why a step failed, with evidence."""
