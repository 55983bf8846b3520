"""A small order desk in three releases, and browser tests for it that know nothing of the plugin."""
