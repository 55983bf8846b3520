"""Turn a journal into findings, candidate skills and stored files."""
