"""Set-up, the demo, and the browser that the project's own tests and benchmarks drive."""
