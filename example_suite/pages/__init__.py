"""Page objects, written against the original release."""
