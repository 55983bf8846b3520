"""Break the example application in each way that has a cause, and see what the plugin makes of it."""
