"""A pytest run with healing on: follow each test, and store what the run learned."""
