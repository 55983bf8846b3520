"""Know a step again, look it up cheaply, and record it the first time that it passes."""
